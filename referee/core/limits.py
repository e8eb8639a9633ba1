"""Every size limit that both games share. Each is far above real use."""

LINE = 2_000
NAME = 40
LABEL = 120
NOTE = 500
AMOUNT = 10**12
ITEMS = 12
SEATED = 200
AT_A_TABLE = 8  # More players than this are a class.
ENTRIES = 200_000
EDITION_LINES = 2_000
ENTRIES_ON_A_LINE = 100
UPLOAD = 5_000_000  # Bytes.
