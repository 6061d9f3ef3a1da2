// Keeps a second tap from taking a button that a redraw has just put under the finger.
