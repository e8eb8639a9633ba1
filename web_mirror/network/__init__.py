"""How pages reach the phones: the address, the server and its log."""
