@echo off
rem Starts Tenon. It needs only Java 17 or newer; docs/install.md lists the settings.
setlocal
set "TENON_LIB=%~dp0..\lib"
set "TENON_JAVA=java"
if exist "%JAVA_HOME%\bin\java.exe" set "TENON_JAVA=%JAVA_HOME%\bin\java.exe"

set "TENON_OPTIONS=-XX:TieredStopAtLevel=1"
for %%c in (run join compare doctor verify conform edit) do if "%~1"=="%%c" set "TENON_OPTIONS=--add-opens=java.base/sun.util.calendar=ALL-UNNAMED --add-opens=java.base/java.nio=ALL-UNNAMED --enable-native-access=ALL-UNNAMED"

"%TENON_JAVA%" -Xss16m -Dfile.encoding=UTF-8 %TENON_OPTIONS% %JAVA_OPTS% %TENON_JAVA_OPTS% -cp "%TENON_LIB%\core\*;%TENON_LIB%\*" dev.tenon.app.cli.Main %*
exit /b %ERRORLEVEL%
