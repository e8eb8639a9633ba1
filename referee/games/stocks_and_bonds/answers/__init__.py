"""What can be asked about a game of Stocks & Bonds."""
