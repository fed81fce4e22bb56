@echo off
rem Starts the admin tool on the JDK 25 in JAVA_HOME, or else on the PATH.
setlocal
set "java=java"
if defined JAVA_HOME set "java=%JAVA_HOME%\bin\java.exe"
rem A JDK before 25 refuses this option.
"%java%" -XX:-UseCompactObjectHeaders -version >nul 2>&1
if errorlevel 1 (
  echo behest: No JDK 25 or later was found. Install one, and point JAVA_HOME at it. 1>&2
  exit /b 1
)
"%java%" -XX:TieredStopAtLevel=1 -XX:+UseSerialGC -cp "%~dp0..\lib\*" dev.behest.admin.Relaunch %*
exit /b %errorlevel%
