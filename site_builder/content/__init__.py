"""From a content folder to a frozen `Site`: finding essays, reading settings, and linking."""
