@echo off
setlocal DisableDelayedExpansion
set "java=java"
if defined JAVA_HOME if exist "%JAVA_HOME%\bin\java.exe" set "java=%JAVA_HOME%\bin\java.exe"
"%java%" "@%~dp0client.jvm" -cp "%~dp0..\lib\*" opencli.installer.Main %*
exit /b %ERRORLEVEL%
