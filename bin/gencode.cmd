@echo off
rem Gencode's command line on Windows, in a checkout or in an install that was not built.
setlocal DisableDelayedExpansion
set "_GENCODE_HOME=%~dp0.."
if exist "%_GENCODE_HOME%\share\gencode\modules\cli\main.cmake" set "_GENCODE_HOME=%_GENCODE_HOME%\share\gencode"

for %%c in (check doctor detect run) do if "%~1"=="%%c" goto program

rem cmd would split arguments at ; and =, so CMake gets the whole line and splits it as programs do.
set _GENCODE_LINE= %*

rem Calls that start together draw the same numbers, so the one that makes the folder keeps it.
set _GENCODE_TRIES=0
:scratch
set /a _GENCODE_TRIES+=1
if %_GENCODE_TRIES%==100 echo gencode: no folder can be made in TEMP. 1>&2
if %_GENCODE_TRIES%==100 exit /b 1
set "_GENCODE_SCRATCH=%TEMP%\gencode-%RANDOM%-%RANDOM%"
mkdir "%_GENCODE_SCRATCH%" 2>nul
if errorlevel 1 goto scratch

rem The reply comes in files.
set _GENCODE_STATUS=1
cmake -P "%_GENCODE_HOME%\modules\cli\main.cmake"
if errorlevel 9009 echo gencode: cmake is not on PATH. Install CMake 3.22 or later. 1>&2
if exist "%_GENCODE_SCRATCH%\status" set /p _GENCODE_STATUS=<"%_GENCODE_SCRATCH%\status"
if exist "%_GENCODE_SCRATCH%\answer" type "%_GENCODE_SCRATCH%\answer"
rmdir /s /q "%_GENCODE_SCRATCH%"
exit /b %_GENCODE_STATUS%

:program
set _GENCODE_BUILT=
for /f "tokens=1,*" %%p in ('cmake -P "%_GENCODE_HOME%\modules\scripts\program.cmake"') do set "_GENCODE_BUILT=%%q"
if not defined _GENCODE_BUILT exit /b 1
"%_GENCODE_BUILT%" --x-root "%_GENCODE_HOME%" %*
exit /b %errorlevel%
