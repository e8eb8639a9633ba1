"""How the referee plays a seat at Bulls and Bears. Loaded only when needed."""
