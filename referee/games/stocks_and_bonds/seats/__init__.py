"""How the referee plays a seat at Stocks & Bonds, and what a holding can expect. Loaded only when needed."""
