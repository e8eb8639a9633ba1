@echo off
rem Double-click this file to start Table Referee.
title Table Referee
if not exist "%~dp0python\python.exe" (
  echo Unpack the whole archive first, with Extract All, and keep this file in its folder.
  pause
  exit /b 1
)
"%~dp0python\python.exe" -I -B -m referee @COMMAND@ %*
if %errorlevel% equ 0 exit /b 0
echo Table Referee has stopped. The reason is above.
pause
exit /b 1
