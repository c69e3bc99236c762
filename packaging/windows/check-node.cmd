@echo off
rem Tries chips on this machine: each kernel must give the shipped results, byte for byte, and the benchmark
rem must pass its checks. The records go to FOLDER.
rem
rem   check-node [FOLDER [BENCH_SECONDS]]
setlocal
set "chips=%~dp0bin\chips.exe"
set "share=%~dp0share\chips"
set "records=%~1"
set "seconds=%~2"
if not defined records set "records=records-%COMPUTERNAME%"
if not defined seconds set "seconds=10"
set "failed="
set "opencl="

"%chips%" devices
call :check --device reference
call :check --device builtin

rem The other kernels need an OpenCL device, which makes a second row in the list.
"%chips%" devices >"%records%\devices.txt"
for /f "usebackq skip=2" %%d in ("%records%\devices.txt") do set "opencl=yes"
if defined opencl call :check --kernel auto
if defined opencl call :check --kernel gpu --work-group 37
if defined opencl call :check --kernel direct
if defined failed exit /b 1

"%chips%" bench --duration %seconds% --out "%records%\bench.json"
if errorlevel 1 exit /b 1
echo Everything passed. The records are in "%records%"
exit /b 0

:check
"%chips%" run "%share%\configs\equality.yaml" %* --out "%records%\equality" --fresh --quiet >nul
if errorlevel 1 goto differ
fc /b "%records%\equality\summary.csv" "%share%\reference\equality.csv" >nul
if errorlevel 1 goto differ
echo equality.yaml, %*: the same bytes as the shipped results
goto :eof

:differ
echo With %*, the results of equality.yaml differ from the shipped ones.
set "failed=yes"
