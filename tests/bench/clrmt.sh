#!/usr/bin/env bash
# Usage: tests/bench/clrmt.sh BUILD-FOLDER
# Times a two-file merge beside llvm-mt, then shows how time and memory grow with the input.
set -euo pipefail

clrmt=$(realpath "${1:?give the build folder}")/bin/clrmt
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

root='<assembly xmlns="urn:schemas-microsoft-com:asm.v1" manifestVersion="1.0">'
cat >linker.manifest <<END
$root
  <trustInfo xmlns="urn:schemas-microsoft-com:asm.v3"><security><requestedPrivileges>
    <requestedExecutionLevel level="asInvoker" uiAccess="false"/>
  </requestedPrivileges></security></trustInfo>
  <dependency><dependentAssembly>
    <assemblyIdentity type="win32" name="Microsoft.Windows.Common-Controls" version="6.0.0.0"
        processorArchitecture="*" publicKeyToken="6595b64144ccf1df" language="*"/>
  </dependentAssembly></dependency>
</assembly>
END
cat >app.manifest <<END
$root
  <assemblyIdentity type="win32" name="Example.App" version="1.0.0.0"/>
  <application xmlns="urn:schemas-microsoft-com:asm.v3"><windowsSettings>
    <dpiAware xmlns="http://schemas.microsoft.com/SMI/2005/WindowsSettings">true/pm</dpiAware>
  </windowsSettings></application>
  <compatibility xmlns="urn:schemas-microsoft-com:compatibility.v1"><application>
    <supportedOS Id="{8e0f7a12-bfb3-4fe8-b9a5-48fd50a15a9a}"/>
  </application></compatibility>
</assembly>
END

inputs='/manifest linker.manifest /manifest app.manifest'
hyperfine --shell=none --warmup 10 --runs 200 \
    --command-name clrmt "'$clrmt' $inputs /out:ours.manifest" \
    --command-name llvm-mt "llvm-mt $inputs /out:theirs.manifest"

# measure LABEL COMMAND...
measure() {
    /usr/bin/time --format "$1: %U s user, %S s system, %M KiB" "${@:2}"
}
read -ra arguments <<<"$inputs"
measure clrmt "$clrmt" "${arguments[@]}" /out:ours.manifest
measure llvm-mt llvm-mt "${arguments[@]}" /out:theirs.manifest
for count in 10000 100000; do
    {
        echo "$root"
        seq -f '<file name="part%.0f.dll"/>' "$count"
        echo '</assembly>'
    } >large.manifest
    measure "clrmt, two files of $count entries" \
        "$clrmt" -manifest large.manifest large.manifest -out:ours.manifest
done
