"""Lines that players send from their phones: how each waits, is entered or goes back."""
