@echo off
rem The `referee` command. With -I, Python ignores this computer's own Python settings.
"%~dp0python\python.exe" -I -B -m referee %*
