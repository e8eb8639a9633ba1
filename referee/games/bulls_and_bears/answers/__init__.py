"""What can be asked about a game of Bulls and Bears."""
