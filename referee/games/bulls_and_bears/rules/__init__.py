"""The rules of Bulls and Bears: its state, entries, events and decisions."""
