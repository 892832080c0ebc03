@echo off
setlocal
set "JAVA=java"
if defined JAVA_HOME set "JAVA=%JAVA_HOME%\bin\java"
"%JAVA%" "@%~dp0jvm.options" -Xmx512m %PODCAUSE_JAVA_OPTS% -cp "%~dp0..\lib\*" io.podcause.cli.Podcause %*
exit /b %ERRORLEVEL%
