"""Data sets, similarities and models. Arrays in, arrays out; knows no database."""
