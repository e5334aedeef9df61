@echo off
rem Double-click to start Mexican Train. The first time, it fetches uv, Python and the libraries.
rem They go in a folder of their own, beside the saved games.
setlocal DisableDelayedExpansion
chcp 65001 >nul
title Mexican Train
rem pushd, because cd cannot enter a folder on another computer.
pushd "%~dp0"
set "words=src\mexican_train\words"
if not exist "%words%\en.json" goto not_extracted

set "tools=%LOCALAPPDATA%\mexican-train\launcher"
set "python=%tools%\env\Scripts\python.exe"
if not defined MEXICAN_TRAIN_UV_URL set "MEXICAN_TRAIN_UV_URL=https://github.com/astral-sh/uv/releases/download/0.13.15"
if not defined UV_PYTHON set "UV_PYTHON=3.13"
if not defined UV_PYTHON_PREFERENCE set "UV_PYTHON_PREFERENCE=only-managed"

rem The last that has a catalogue wins: the region's language, the system's, then the user's own.
set "language=en"
call :prefer "HKCU\Control Panel\International" LocaleName
call :prefer "HKCU\Control Panel\Desktop\MuiCached" MachinePreferredUILanguages
call :prefer "HKCU\Control Panel\Desktop" PreferredUILanguages

if not exist "%python%" goto set_up
"%python%" -c "import filecmp, sys; sys.exit(not filecmp.cmp(*sys.argv[1:], shallow=False))" pyproject.toml "%tools%\installed.toml" 2>nul
if "%errorlevel%"=="0" goto start

:set_up
call :say "launcher.first_time"
set "problem=launcher.cannot_write"
if not exist "%tools%" mkdir "%tools%"
if not exist "%tools%" goto fail
set "problem=launcher.cannot_fetch"
if not exist "%tools%\uv.exe" call :fetch_uv
if not exist "%tools%\uv.exe" goto fail
call :say "launcher.fetching_python"
"%tools%\uv.exe" venv --no-project --allow-existing "%tools%\env"
if not "%errorlevel%"=="0" goto fail
call :say "launcher.fetching_libraries"
rem uv keeps the versions that are in the file, which the tests ran with, wherever they fit this system.
copy /y requirements-dev.txt "%tools%\libraries.txt" >nul
"%tools%\uv.exe" pip compile --quiet --python "%python%" --only-binary :all: pyproject.toml --output-file "%tools%\libraries.txt"
if not "%errorlevel%"=="0" goto fail
"%tools%\uv.exe" pip install --python "%python%" --only-binary :all: --requirements "%tools%\libraries.txt"
if not "%errorlevel%"=="0" goto fail
copy /y pyproject.toml "%tools%\installed.toml" >nul

:start
rem Numba and ONNX Runtime need it. Installing it takes an administrator, so it is only named.
if not exist "%SystemRoot%\System32\msvcp140.dll" call :say "launcher.no_runtime"
call :say "launcher.starting"
set "problem=launcher.stopped"
set "PYTHONPATH=%CD%\src"
"%python%" -m mexican_train serve --lang %language% %*
if "%errorlevel%"=="0" exit /b 0

:fail
echo.
call :say "%problem%"
call :say "launcher.close"
pause >nul
exit /b 1

:not_extracted
rem Opened from inside the ZIP file, so no catalogue is at hand to say this.
echo Right-click the ZIP file, choose "Extract All", and start this file from the new folder.
pause
exit /b 1

:prefer
set "tag="
for /f "tokens=3" %%t in ('reg query %1 /v %2 2^>nul') do if not "%%t"=="" set "tag=%%t"
if defined tag if exist "%words%\%tag:~0,2%.json" set "language=%tag:~0,2%"
exit /b 0

:say
for /f "usebackq tokens=1,* delims=: " %%k in ("%words%\%language%.json") do if "%%~k"=="%~1" set text=%%l
for %%t in (%text%) do echo %%~t
exit /b 0

:fetch_uv
call :say "launcher.fetching_uv"
rem Unpacked apart and then moved, so that a broken download is never taken for the program.
set "scratch=%tools%\download-%RANDOM%"
mkdir "%scratch%"
if not exist "%scratch%" exit /b 0
pushd "%scratch%"
"%SystemRoot%\System32\curl.exe" --fail --location --progress-bar --retry 2 --output uv.zip "%MEXICAN_TRAIN_UV_URL%/uv-x86_64-pc-windows-msvc.zip"
if "%errorlevel%"=="0" "%SystemRoot%\System32\tar.exe" -xf uv.zip
if "%errorlevel%"=="0" move /y uv.exe "%tools%\uv.exe" >nul
popd
rmdir /s /q "%scratch%"
exit /b 0
