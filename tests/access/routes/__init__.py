"""Tests that walk every route. This is a package so that they can share one world."""
