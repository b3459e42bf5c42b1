"""Seeded exercises with hand-sized numbers, and the marking of answers to them."""
