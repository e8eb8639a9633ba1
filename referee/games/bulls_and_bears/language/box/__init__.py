"""What the box says: its wording, the effects that this means, and the menu that asks."""
