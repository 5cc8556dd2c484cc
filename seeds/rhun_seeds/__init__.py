"""Starter data."""

from pathlib import Path

SAMPLE = Path(__file__).with_name("sample.rhun.json")
ADVENTURE = Path(__file__).with_name("adventure")
LESSON = Path(__file__).with_name("lesson.rhun.json")
