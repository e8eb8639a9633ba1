"""What is taken home: reports, sheets, spreadsheets and transcripts."""
