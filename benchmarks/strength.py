"""How often each bot wins, with seats rotated and 95% intervals. It prints Markdown tables."""

import time

import ludo_kit

MATCHES = [
    ("greedy", "random"),
    ("lumi:easy", "random"),
    ("lumi", "random"),
    ("lumi", "greedy"),
    ("lumi:hard", "lumi"),
]


def wins(preset, bot, rival, games):
    """The bot plays one side, all of it if that is a team, and the rival plays the rest."""
    rules = ludo_kit.load(preset)
    side = rules.teams[0] if rules.teams else rules.board.players[:1]
    bots = [bot if player in side else rival for player in rules.board.players]
    summary = ludo_kit.simulate(rules, games, bots=bots, rotate=True, seed=1, engine="native")
    found = summary.to_dict()["by_bot"][0]
    low, high = found["interval"]
    return f"{found['share']:.1%} ({low:.1%} to {high:.1%})", len(side) / len(bots)


def thinking_times(preset, bot):
    """The seconds that the first answer takes, study included, and the longest after it."""
    game, times = ludo_kit.Game(ludo_kit.load(preset), seed=1), []
    while not game.over:
        if game.awaiting == "roll":
            game.roll()
            continue
        began = time.perf_counter()
        move = ludo_kit.choose(game, bot)
        times += [time.perf_counter() - began] * (len(game.legal_moves()) > 1)
        game.play(move)
    return times[0], max(times[1:])


def main():
    presets = [name for name in ludo_kit.presets() if ludo_kit.load(name).pieces > 1]
    print("| in `classic` | against three | games | wins |\n| --- | --- | --- | --- |")
    for bot, rival in MATCHES:
        print(
            f"| `{bot}` | `{rival}` | 20,000 | {wins('classic', bot, rival, 20_000)[0]} |",
            flush=True,
        )
    print(
        "\n| `lumi` in | level | against `random` | against `greedy` |\n| --- | --- | --- | --- |"
    )
    for preset in presets[1:]:
        (random, level), (greedy, _) = (wins(preset, "lumi", r, 4000) for r in ("random", "greedy"))
        print(f"| `{preset}` | {level:.0%} | {random} | {greedy} |", flush=True)
    for bot in "lumi", "lumi:hard":
        first, later = map(max, zip(*(thinking_times(p, bot) for p in presets), strict=True))
        print(f"\n{bot} in CPython, at worst: {first:.3f} s at first, and then {later:.3f} s")


if __name__ == "__main__":
    main()
