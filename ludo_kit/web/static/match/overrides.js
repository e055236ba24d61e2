// What the players want changed: switches, options and house rules.
// It is `{rules, plugins, include}`, where a rule or plugin is `{enabled, ...options}`.

export const SECTIONS = ["rules", "plugins"];

const same = (one, other) => JSON.stringify(one) === JSON.stringify(other);

export const noOverrides = () => ({ rules: {}, plugins: {}, include: [] });

/**
 * The overrides for one game. `carried` are those made for any game since the screen opened: they are
 * kept up to date, and hold here as far as this game offers them. `own` are this game's alone.
 */
export class Overrides {
  constructor(setup, carried, own) {
    Object.assign(this, { setup, carried, own, offered: [] });
  }

  /** Whether the `offered` house rules must be known before `changes` is. */
  get needOffers() {
    return this.own.include.length + this.carried.include.length > 0;
  }

  /** The chosen house rules that fit this game. */
  get houseRules() {
    const wanted = new Set([...this.own.include, ...this.carried.include]);
    return this.offered.filter(({ name, misfit }) => wanted.has(name) && !misfit);
  }

  /** The overrides as the server takes them. The options of a switch that is off are set aside. */
  get changes() {
    const changes = { ...noOverrides(), include: this.houseRules.map(({ name }) => name) };
    const houses = this.houseRules.map((house) => ({ ...house, enabled: true }));
    for (const section of SECTIONS) {
      for (const usual of [...this.setup[section], ...(section === "rules" ? houses : [])]) {
        const { enabled, ...options } = this.settings(section, usual);
        const changed = Object.entries(options).filter(([k, it]) => !same(it, usual.options[k]));
        const set = enabled ? changed : [];
        if (enabled === usual.enabled && !set.length) continue;
        changes[section][usual.name] = { enabled, ...Object.fromEntries(set) };
      }
    }
    return changes;
  }

  get areAny() {
    return !same(this.changes, noOverrides());
  }

  get memory() {
    const usual = (section) =>
      this.setup[section].map(({ name, enabled, options }) => ({ name, enabled, options }));
    return { offered: JSON.stringify(SECTIONS.map(usual)), changes: this.changes };
  }

  /** Whether a rule or plugin is wanted on, and each of its options. */
  settings(section, { name, enabled, options }) {
    const wanted = { ...this.own[section][name], ...this.carried[section][name] };
    const known = Object.entries(wanted).filter(([key]) => key === "enabled" || key in options);
    return { enabled, ...options, ...Object.fromEntries(known) };
  }

  /** A value that is put back to this game's own is no override, so other games keep theirs. */
  set(section, usual, key, value) {
    const isUsual = same(value, key === "enabled" ? usual.enabled : usual.options[key]);
    for (const overrides of [this.own, this.carried]) {
      const settings = { ...overrides[section][usual.name], [key]: value };
      if (isUsual) delete settings[key];
      overrides[section][usual.name] = settings;
    }
  }

  drop(section, name) {
    for (const overrides of [this.own, this.carried]) delete overrides[section][name];
  }

  include(name, isWanted) {
    for (const overrides of [this.own, this.carried]) {
      const others = overrides.include.filter((other) => other !== name);
      overrides.include = isWanted ? [...others, name] : others;
    }
  }

  reset() {
    for (const overrides of [this.own, this.carried]) Object.assign(overrides, noOverrides());
  }
}

/** The overrides that a `memory` holds. A change to a rule that the file has changed is dropped. */
export function recalled(setup, last) {
  const overrides = noOverrides();
  if (!last?.changes) return overrides;
  overrides.include = last.changes.include ?? [];
  const offered = JSON.parse(last.offered);
  SECTIONS.forEach((section, index) => {
    for (const [name, change] of Object.entries(last.changes[section])) {
      const [then, now] = [offered[index], setup[section]].map((switches) =>
        switches.find((other) => other.name === name),
      );
      const isAlike =
        then?.enabled === now?.enabled && same(then?.options ?? now?.options, now?.options);
      // Release 1.0 kept only whether a rule was on.
      if (isAlike)
        overrides[section][name] = typeof change === "boolean" ? { enabled: change } : change;
    }
  });
  return overrides;
}
