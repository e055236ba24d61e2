"""How much a browser can ask of the table."""

BODY_BYTES = 2_000_000
CONNECTIONS = 900  # within the 1,024 open files that a process is usually allowed
LISTENERS = 300  # streams of events. A device that gets none asks every second or so
LISTENERS_AT_A_GAME = 32
HEARTBEAT_SECONDS = 2
RECENT_STATES = 16  # of a game, kept so that a slower device can animate each
NAME_LENGTH = 20
GAMES_ON_A_PAGE = 12
OPEN_GAMES = 64  # held in memory; the others are read from disk when they are asked for
ACTIONS = 20_000  # rolls and moves in one game, which keeps its save within `BODY_BYTES`
BOT_WORKERS = 8  # bots and hints at work at once, each in a process
THINK_SECONDS = 15
SUM_STEPS = 150  # moves that are tried, to find where a piece can go with several counts
AWAY_SECONDS = 15  # without a word from a device, after which its players are shown as away
LOG_LINES = 200
CHECK_SECONDS = 15
TRIAL_SECONDS = 60  # for the trial games of a draft
COMPARE_SECONDS = 60
COMPARE_GAMES = 500  # of each ruleset
COMPARE_ROLLS = 5_000  # in one game
REVIEW_STRETCH_SECONDS = 0.5  # of a game's review, between two reports of its progress
REVIEWS = 16  # of games, held in memory
TRAINING_SECONDS = 900
