"""What the console, the phones and the reports show of Stocks & Bonds."""
