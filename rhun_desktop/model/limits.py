"""Every size limit. Together they keep the largest table under FILE_BYTES."""

FILE_BYTES = 250_000_000
NESTING = 20
JSON_VALUES = 5_000_000
# These two hold once for the table and once more for its journal.
UNKNOWN_KEYS = 10_000
UNKNOWN_BYTES = 500_000

HEROES = 30
BAG = 500
TRAITS = 30
CUSTOM_TOKENS = 40
CUSTOM_COUNTERS = 12
CUSTOM_PATHWAYS = 12
ABILITIES = 60
ABILITY_COSTS = 8  # kinds of token, and again of counter
ABILITY_USES = 99
ITEMS = 100
MILESTONES = 300
SHEET_ROWS = 500  # more than a sheet can have
KEEPER_BAGS = 24
PREPARED = 200
PAGES = 5_000
PICTURES = 5_000  # in the pages' texts
ALIASES = 20
NOTEBOOK_BYTES = 142_000_000  # of texts and previews together
EVENINGS = 5_000  # that have a name
TABLE_COUNTERS = 20
MOMENT_RESULTS = 5_000
QUESTIONS = 10_000

NAME = 80
ID = 40
SHORT_NAME = 30
TOKEN_TEXT = 200
MOTIVATION = 500
ABILITY_TEXT = 1_000
REMARK = 200  # a purpose, a note on gear, where a Reserve came from
NOTES = 50_000
FRONT_MATTER = 10_000
FOLDER = 200

CONVICTION = 99
COUNTER = 999_999
DAY = 999_999
SUPPLY = 999
TARGET = 999
WORTH = 9
BONUS = 999
ITEM_COUNT = 9_999
ZOOM = 400
TOTAL = 9_999

PORTRAIT_BYTES = 60_000
PORTRAIT_SIDE = 1024
PICTURE_SIDE = 8_000  # a larger one is scaled down to this
PICTURE_PIXELS = 150_000_000
PICTURE_BYTES = 250_000_000

# Of a folder or a zip of notes.
NOTES_FILES = 50_000
UNPACKED_BYTES = 2_000_000_000

JOURNAL_TEXT = 5_000
JOURNAL_LINES = 100_000
# Past either of these, the oldest Days go to an archive.
ARCHIVE_AT_LINES = 75_000
ARCHIVE_AT_BYTES = 20_000_000
PLANNED_DRAWS = 20
PLANNED_BAGS = 150_000  # different ones that a hero's Gains can make
