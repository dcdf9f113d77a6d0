@echo off
rem Gencode's command line on Windows. The work is done by modules\cli\main.cmake.
setlocal DisableDelayedExpansion
set "_GENCODE_HOME=%~dp0.."
if exist "%_GENCODE_HOME%\share\gencode\modules\cli\main.cmake" set "_GENCODE_HOME=%_GENCODE_HOME%\share\gencode"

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

rem The reply comes in files. With the status 3, the answer is the program that does the job.
set _GENCODE_STATUS=1
cmake -P "%_GENCODE_HOME%\modules\cli\main.cmake"
if errorlevel 9009 echo gencode: cmake is not on PATH. Install CMake 3.22 or later. 1>&2
if exist "%_GENCODE_SCRATCH%\status" set /p _GENCODE_STATUS=<"%_GENCODE_SCRATCH%\status"
if "%_GENCODE_STATUS%"=="3" goto run
if exist "%_GENCODE_SCRATCH%\answer" type "%_GENCODE_SCRATCH%\answer"
rmdir /s /q "%_GENCODE_SCRATCH%"
exit /b %_GENCODE_STATUS%

:run
set /p _GENCODE_PROGRAM=<"%_GENCODE_SCRATCH%\answer"
set _GENCODE_LINE=
"%_GENCODE_PROGRAM%" "%_GENCODE_SCRATCH%\job" %*
set _GENCODE_STATUS=%errorlevel%
if exist "%_GENCODE_SCRATCH%" rmdir /s /q "%_GENCODE_SCRATCH%"
exit /b %_GENCODE_STATUS%
