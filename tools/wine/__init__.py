"""Test, build and try the Windows downloads from Debian, under Wine."""
