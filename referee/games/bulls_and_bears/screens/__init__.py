"""What the console, the phones and the reports show of Bulls and Bears."""
