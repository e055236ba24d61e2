// Gun fights on the web table: soldiers for pieces, five weapons, smoke and a blue dome.
// A square is 40 units wide. A weapon is drawn pointing right, with the soldier's chest at 0, 0.

const [STEEL, WOOD, SKIN, LINE, FLAME] = ["#343a46", "#a5652c", "#f6cda2", "#1d2027", "#ffd23e"];

// `shots` are fired `gap` ms apart. Each is a fan of `tracers`, at those angles.
const WEAPONS = {
  pistol: {
    art: (svg) => svg`<g><path d="M9 0h4l-1 7H8z" fill="${WOOD}"/><path d="M8-3h13v4H8z"/></g>`,
    muzzle: 21,
    shots: 1,
    gap: 0,
    flash: 0.8,
    tracers: [0],
    tracer: ["#ffb020", 3.4],
    cry: "BANG!",
    sounds: [
      { wave: "noise", from: 5200, to: 700, ms: 160, gain: 0.8 },
      { wave: "square", from: 420, to: 110, ms: 80 },
    ],
  },
  rifle: {
    art: (svg) => svg`<g><path d="M-7-2H3v4l-10 3z" fill="${WOOD}"/>
      <path d="M3-3h15v1h7v-3h2v6H16l2 8-4 1-2-8H3z"/></g>`,
    muzzle: 27,
    shots: 5,
    gap: 95,
    flash: 0.8,
    tracers: [0],
    tracer: ["#ff7a1a", 2.4],
    cry: "RATATAT!",
    sounds: [
      { wave: "noise", from: 3400, to: 900, ms: 70, gain: 0.7 },
      { wave: "sawtooth", from: 190, to: 80, ms: 55 },
    ],
  },
  shotgun: {
    art: (svg) => svg`<g><path d="M-8-1 5-3v6L-8 6zM10 2h9v3h-9z" fill="${WOOD}"/>
      <path d="M5-4h19v3H5zM5-1h19v3H5z" fill="#7b8494"/></g>`,
    muzzle: 24,
    shots: 1,
    gap: 0,
    flash: 1.5,
    tracers: [-24, -12, 0, 12, 24],
    tracer: ["#ff5a2a", 2.2],
    cry: "BLAM!",
    sounds: [
      { wave: "noise", from: 2000, to: 140, ms: 520, gain: 1 },
      { from: 130, to: 40, ms: 260, gain: 0.8 },
      { wave: "square", from: 900, to: 500, ms: 35, gain: 0.1, delay: 420 },
      { wave: "square", from: 600, to: 1000, ms: 35, gain: 0.1, delay: 540 },
    ],
  },
  sniper: {
    art: (svg) => svg`<g><path d="M-8-2h24v4H2L-8 5z" fill="#5d7242"/>
      <path d="M16-1.5h14V-3h3v5h-3V.5H16zM3-8h12v4h-4v2H7v-2H3z"/>
      <path d="M15-8.5h2v5h-2z" fill="#7fdcff"/></g>`,
    muzzle: 33,
    shots: 1,
    gap: 0,
    flash: 1,
    tracers: [0],
    tracer: ["#19b8f0", 4],
    cry: "CRACK!",
    prepare: takeAim,
    sounds: [
      { wave: "noise", from: 9000, to: 300, ms: 900, gain: 0.9 },
      { wave: "sawtooth", from: 2400, to: 120, ms: 160 },
      { wave: "noise", from: 1500, to: 200, ms: 500, gain: 0.2, delay: 280 },
    ],
  },
  grenade: {
    art: (
      svg,
    ) => svg`<g><path d="M12-9h4v4h-4z"/><ellipse cx="14" rx="5.5" ry="6.5" fill="#5d7d35"/>
      <path d="M9-2h10M9 2h10M14-6V6" stroke-width=".7"/></g>`,
    attack: lob,
    cry: "BOOM!",
    sounds: [
      { wave: "noise", from: 900, to: 50, ms: 1200, gain: 1 },
      { from: 90, to: 24, ms: 800, gain: 1 },
    ],
  },
};

export function drawPiece({ colour, ink, letter }, { svg }) {
  return svg`
    <g stroke="${LINE}" stroke-width="1.1" stroke-linejoin="round" stroke-linecap="round">
      <ellipse cy="13" rx="17" ry="7" fill="#fff" stroke-opacity=".45"/>
      <g class="soldier">
        <path d="M-7 8h6v8h-9q0-4 3-4zM7 8H1v8h9q0-4-3-4z" fill="${STEEL}"/>
        <rect x="-9.5" y="-4" width="19" height="14.5" rx="5" fill="${colour}"/>
        <ellipse cy="-8" rx="11" ry="8.5" fill="${SKIN}"/>
        <path class="awake" d="M-4.5-7v1.2M4.5-7v1.2" stroke-width="2.6"/>
        <path class="dazed" d="M-6.5-8l4 4m0-4-4 4M2.5-8l4 4m0-4-4 4" opacity="0"/>
        <path d="M-2-2.8q2 1.2 4 0" fill="none" stroke-width=".9"/>
        <path d="M-13.5-12a13.5 15 0 0 1 27 0l2 2.5h-31z" fill="${colour}"/>
        <text y="-12.5" font-size="14" font-weight="800" fill="${ink}" stroke="none">${letter}</text>
        <g class="arms" transform="translate(0 3)">${atEase(svg)}</g>
      </g>
    </g>`;
}

const held = (svg, weapon) => svg`
  <g fill="${STEEL}" stroke-width=".8">${weapon.art(svg)}<circle cx="9" cy="3" r="2.8" fill="${SKIN}"/></g>`;

const atEase = (svg) =>
  svg`<g transform="translate(-8 3) rotate(-14) scale(.85)">${held(svg, WEAPONS.rifle)}</g>`;

/** The attacker stands one square short. One volley is for all who are safe, and one for the rest. */
export async function beforeLanding(events, stage) {
  const fights = events.filter(({ kind }) => kind === "gun_fight" || kind === "ricochet");
  if (!fights.length) return;
  const move = events.find(({ kind }) => kind === "move");
  const attacker = stage.piece(move.player, move.piece);
  const victimsOf = (some) => some.map((fight) => stage.piece(fight.victim, fight.victim_piece));
  const [glancing, telling] = ["ricochet", "gun_fight"].map((kind) =>
    fights.filter((fight) => fight.kind === kind),
  );
  const victims = victimsOf([...glancing, ...telling]);
  const posts = [attacker, ...victims].map((piece) => [piece, { x: piece.x, y: piece.y }]);
  await squareUp(stage, attacker, victims, attacker.spot(move.target));
  for (const volley of [glancing, telling].filter((some) => some.length)) {
    const [{ kind, weapon }] = volley;
    const duel = aim(stage, attacker, victimsOf(volley), WEAPONS[weapon] ?? WEAPONS.pistol);
    duel.scene.dataset.fight = `${kind} ${weapon}`;
    await (kind === "ricochet" ? ricochet(duel) : knockOut(duel));
    duel.scene.remove();
  }
  attacker.figure.querySelector(".arms").replaceChildren(atEase(stage.svg));
  await Promise.all([stage.wideShot(), ...posts.map(([piece, post]) => piece.glide(post, 300))]);
  await Promise.all(victimsOf(telling).map((victim) => respawn(stage, victim, events)));
}

/** Neighbours would touch, so they step apart; sideways too, if one would hide the other. */
async function squareUp(stage, attacker, victims, square) {
  const [dx, dy] = [square.x - attacker.x, square.y - attacker.y];
  const room = Math.hypot(dx, dy) > 2 * stage.unit ? 0 : Math.abs(dx) > Math.abs(dy) ? 20 : 34;
  const side = Math.sign(Math.round(dx)) || 1;
  const apart = (room + (victims.length > 1 ? 14 : 0)) * side;
  const files = Math.ceil(victims.length / Math.ceil(Math.sqrt(victims.length)));
  const ranks = Math.ceil(victims.length / files);
  const steps = victims.map((victim, n) => {
    const [file, rank] = [n % files, Math.floor(n / files) - (ranks - 1) / 2];
    const x = square.x + apart + 27 * file * side + 9 * rank;
    return victim.glide({ x, y: square.y + 21 * rank }, 300);
  });
  steps.push(attacker.glide({ x: attacker.x - apart, y: attacker.y }, 300));
  await Promise.all([...steps, stage.closeUp([attacker, ...victims])]);
}

/** Raises the weapon, and sets the scene: its origin is in the midst of the victims. */
function aim(stage, attacker, victims, weapon) {
  const [midX, midY] = ["x", "y"].map(
    (axis) => victims.reduce((sum, victim) => sum + victim[axis], 0) / victims.length,
  );
  const spread = Math.max(...victims.map(({ x, y }) => Math.hypot(x - midX, y - midY)));
  const [x, y] = [attacker.x - midX, attacker.y - midY + 3];
  const angle = (Math.atan2(-y, -x) * 180) / Math.PI;
  const pose = `rotate(${angle}deg) scale(1.2, ${x > 0 ? -1.2 : 1.2})`;
  const gun = held(stage.svg, weapon);
  attacker.figure.querySelector(".arms").replaceChildren(gun);
  Object.assign(gun.style, { transform: pose, filter: "drop-shadow(0 0 .8px #fff)" });
  const scene = stage.svg`<g transform="translate(${midX} ${midY})"/>`;
  stage.layer.append(scene);
  const range = Math.hypot(x, y);
  return { stage, victims, spread, weapon, gun, pose, scene, x, y, angle, range };
}

async function knockOut(duel) {
  const { stage, victims, weapon } = duel;
  await (weapon.attack ?? shoot)(duel, 6);
  stage.sound({ wave: "triangle", from: 700, to: 160, ms: 420, delay: 120 });
  stage.sound({ wave: "noise", from: 300, to: 1800, ms: 380, gain: 0.25, delay: 840 });
  await Promise.all(victims.map((victim) => keelOver(stage, victim, duel.x > 0 ? -1 : 1)));
}

async function keelOver(stage, victim, side) {
  const { svg } = stage;
  const scene = svg`<g transform="translate(${victim.x} ${victim.y})"/>`;
  stage.layer.append(scene);
  setDazed(victim, true);
  const lying = `translate(${side * 4}px, 6px) rotate(${side * 86}deg)`;
  const fall = ["none", `translate(${side * 6}px, -9px) rotate(${side * 45}deg)`, lying];
  await stage.animate(victim.figure.querySelector(".soldier"), poses(fall), 320);
  const stars = [0, 120, 240].map(
    (turn) => svg`<g transform="rotate(${turn}) translate(10)">${star(svg, 5, 4.5, 2, FLAME)}</g>`,
  );
  const orbit = (turn) => `translate(${side * 20}px, -13px) scale(1, .6) rotate(${turn}deg)`;
  await show(stage, scene, svg`<g>${stars}</g>`, poses([orbit(0), orbit(300)]), 520);
  stage.animate(victim.figure, [{ opacity: 1 }, { opacity: 0 }], 220);
  await puff(stage, scene, ["#8f96a3", "#c9ced8", "#eef0f4"], 20, 620);
}

async function ricochet(duel) {
  const { stage, weapon, scene, angle, range, spread } = duel;
  const { svg } = stage;
  const radius = 27 + spread;
  const dome = svg`
    <g class="dome" fill="none" stroke="#1f8fff" stroke-width="2" stroke-linecap="round">
      <g transform="translate(0 ${spread / 2}) scale(${radius / 27})">
        <path d="M-27 14V-5a27 29 0 0 1 54 0v19a27 8 0 0 1-54 0z" fill="#4db2ff" fill-opacity=".36"/>
        <path d="M-20-9a21 22 0 0 1 13-18" stroke="#fff" stroke-width="3"/>
      </g>
    </g>`;
  scene.append(dome);
  stage.sound({ from: 220, to: 660, ms: 260, gain: 0.2 });
  await stage.animate(dome, poses(["translateY(16px) scale(.1)", "none"]), 240);
  await (weapon.attack ?? shoot)(duel, Math.min(radius, range / 2 + spread / 2));
  stage.sound({ from: 3400, to: 900, ms: 480, gain: 0.22 });
  stage.animate(dome, poses(["none", "scale(1.12, .92)", "scale(.96, 1.05)", "none"]), 320);
  const glance = duel.x > 0 ? -65 : -115;
  const along = (far) =>
    `rotate(${angle}deg) translateX(${-radius}px) rotate(${glance - angle}deg) translateX(${far}px)`;
  const shot = svg`<path d="M0 0h18" stroke="${FLAME}" stroke-width="3.5" stroke-linecap="round"/>`;
  await show(stage, scene, shot, poses([along(0), along(70)]), 420);
  await stage.animate(dome, [{ opacity: 1 }, { opacity: 0 }], 280);
}

/** The shots stop `short` of the victim's middle. */
async function shoot(duel, short) {
  const { stage, weapon, gun, pose, scene, x, y, angle, range } = duel;
  const { svg } = stage;
  const [colour, width] = weapon.tracer;
  const muzzle = weapon.muzzle * 1.2;
  const reach = Math.max(8, range - muzzle - short);
  const barrel = svg`<g transform="translate(${x} ${y}) rotate(${angle}) translate(${muzzle})"/>`;
  scene.append(barrel);
  await (weapon.prepare?.(duel, barrel, reach) ?? stage.wait(260));
  cry(duel, short > 6 ? "PING!" : weapon.cry);
  for (let shot = 0; shot < weapon.shots; shot++) {
    weapon.sounds.forEach(stage.sound);
    stage.animate(gun, poses([`${pose} translateX(${-5 * weapon.flash}px)`, pose]), 160);
    const flash = svg`<g transform="translate(5) scale(${weapon.flash})">${star(svg, 7, 11, 4, FLAME)}</g>`;
    show(stage, barrel, svg`<g>${flash}</g>`, poses(["scale(.5)", "scale(1.2)"]), 150);
    for (const spread of weapon.tracers) {
      const turn = spread + (shot % 2 ? 2.5 : -2.5) * shot;
      const tracer = svg`<path d="M0 0H${reach * 0.5}" stroke="${colour}"
        stroke-width="${width}" stroke-linecap="round"/>`;
      const flight = [0, reach * 0.5].map((far) => `rotate(${turn}deg) translateX(${far}px)`);
      show(stage, barrel, tracer, poses(flight), 170);
    }
    await stage.wait(weapon.gap);
  }
  await stage.wait(110);
  const spark = [0.4, 1.2].map((size) => `translateX(${reach}px) scale(${size})`);
  show(stage, barrel, star(svg, 8, 12, 5, "#fff"), poses(spark), 200);
}

async function takeAim({ stage, scene }, barrel, reach) {
  const { svg } = stage;
  const sights = svg`
    <g fill="none" stroke="#f0283c" stroke-width="1.8">
      <circle r="15"/><path d="M-21 0h14M7 0h14M0-21v14M0 7v14"/>
    </g>`;
  for (const delay of [0, 260, 520]) stage.sound({ from: 1500, ms: 60, gain: 0.1, delay });
  show(
    stage,
    barrel,
    svg`<path d="M0 0H${reach}" stroke="#f0283c"/>`,
    [{ opacity: 0.3 }, { opacity: 1 }],
    760,
  );
  await show(stage, scene, sights, poses(["scale(2.4) rotate(-60deg)", "none", "none"]), 760);
}

async function lob(duel, short) {
  const { stage, weapon, gun, scene, x, y, range } = duel;
  const { svg } = stage;
  const isStopped = short > 6;
  const end = { x: (x * short) / range, y: (y * short) / range };
  const flight = Array.from({ length: 13 }, (_, n) => {
    const [t, rise] = [n / 12, n * (12 - n) * 1.3];
    return `translate(${x + (end.x - x) * t}px, ${y + (end.y - y) * t - rise}px) rotate(${t * 540}deg)`;
  });
  await stage.wait(320);
  gun.firstElementChild.remove();
  stage.sound({ from: 1500, to: 500, ms: 620, gain: 0.12 });
  const bomb = svg`<g stroke="${LINE}"><g transform="translate(-14)">${weapon.art(svg)}</g></g>`;
  await show(stage, scene, bomb, poses(flight), 640, "linear");
  weapon.sounds.forEach(stage.sound);
  const blast = svg`<g transform="translate(${end.x} ${end.y})"/>`;
  scene.append(blast);
  puff(stage, blast, ["#e8431f", "#ff8c1a", FLAME], isStopped ? 12 : 27, 520);
  cry(duel, isStopped ? "PING!" : weapon.cry);
  await stage.wait(200);
}

/** A rule may have sent the victim somewhere other than its base. */
async function respawn(stage, victim, events) {
  const isOwn = ({ kind, player, piece }) =>
    kind === "send" && player === victim.player && piece === victim.number;
  victim.put(events.find(isOwn)?.target ?? 0);
  setDazed(victim, false);
  victim.figure.querySelector(".soldier").style.transform = "none";
  stage.sound({ wave: "triangle", from: 330, to: 1320, ms: 320, gain: 0.2 });
  const ring = stage.svg`<circle r="20" fill="none" stroke="${victim.colour}" stroke-width="4"/>`;
  const closing = [3, 0.6].map((size) => `translate(${victim.x}px, ${victim.y}px) scale(${size})`);
  show(stage, stage.layer, ring, poses(closing), 420);
  const drop = [
    { opacity: 0, transform: "translateY(-40px)" },
    { opacity: 1, transform: "none" },
  ];
  await stage.animate(victim.figure, drop, 420);
}

function setDazed({ figure }, isDazed) {
  figure.querySelector(".awake").setAttribute("opacity", isDazed ? 0 : 1);
  figure.querySelector(".dazed").setAttribute("opacity", isDazed ? 1 : 0);
}

function cry({ stage, scene, x, y }, word) {
  const text = stage.svg`
    <text font-size="19" font-weight="900" font-style="italic" fill="${word === "PING!" ? "#8fd8ff" : FLAME}"
      stroke="${LINE}" stroke-width="4" stroke-linejoin="round" paint-order="stroke">${word}</text>`;
  const at = (size) =>
    `translate(${x / 2}px, ${Math.min(y, 0) - 38}px) rotate(-7deg) scale(${size})`;
  show(stage, scene, text, poses([at(0.4), at(1.15), at(1), at(1), at(1)]), 800);
}

function puff(stage, parent, colours, size, ms) {
  const clouds = Array.from({ length: 12 }, (_, n) => {
    const layer = Math.floor(n / 4);
    const at = (far, scale) =>
      `rotate(${n * 97}deg) translateX(${far * size * (1 - layer * 0.3)}px) scale(${scale})`;
    const cloud = stage.svg`<circle r="${size * (0.66 - layer * 0.08)}" fill="${colours[layer]}"/>`;
    const keyframes = [
      { transform: at(0, 0.3), opacity: 1 },
      { transform: at(0.75, 1), opacity: 1, offset: 0.3 },
      { transform: at(1, 1.1), opacity: 0.9, offset: 0.7 },
      { transform: at(1.2, 0.9), opacity: stage.calm ? 0.6 : 0 },
    ];
    return show(stage, parent, cloud, keyframes, ms, "linear");
  });
  return Promise.all(clouds);
}

function star(svg, points, outer, inner, colour) {
  const corners = Array.from({ length: 2 * points }, (_, n) => {
    const [radius, turn] = [n % 2 ? inner : outer, (n * Math.PI) / points];
    return `${radius * Math.cos(turn)},${radius * Math.sin(turn)} `;
  });
  return svg`<polygon points="${corners}" fill="${colour}" stroke="#e8701a" stroke-linejoin="round"/>`;
}

const poses = (transforms) => transforms.map((transform) => ({ transform }));

/** Shows an element for as long as its animation lasts. */
async function show(stage, parent, element, keyframes, ms, easing) {
  parent.append(element);
  await stage.animate(element, keyframes, ms, { easing });
  element.remove();
}
