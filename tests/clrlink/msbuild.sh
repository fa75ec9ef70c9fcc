# shellcheck shell=bash
# With one Import, dotnet build and dotnet publish give a merged program.
source "$CLRKIT_SOURCE/tests/clrlink/support/merging.sh"

cp -r "$CLRKIT_SOURCE/examples/dotnet_merge" 'my project'
cd 'my project' || exit
# Nothing is fetched, and nothing outside this folder is used or left running.
echo '<configuration><packageSources><clear/></packageSources></configuration>' >nuget.config
export DOTNET_CLI_HOME=$PWD/home NUGET_PACKAGES=$PWD/home/packages DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE=1 \
    DOTNET_GENERATE_ASPNET_CERTIFICATE=false
options=(App --disable-build-servers -m:1 -c Release -warnaserror "-p:ClrKitPrefix=$CLRKIT_BUILD" -p:UseAppHost=false
    -p:EnableSourceControlManagerQueries=false -p:RunAnalyzers=false)

expect_merged() {
    expect_equal "$(cd "$1" && find . -type f | LC_ALL=C sort | xargs)" \
        './App.deps.json ./App.dll ./App.pdb ./App.runtimeconfig.json ./de/App.resources.dll'
    expect_no_text "$1/App.deps.json" Greetings
    expect_equal "$(dotnet "$1/App.dll")" $'Hello, Ada!\nHallo, Ada!\nGreeter is in App\nThrown at Greeter.cs:15'
}

expect_status 0 dotnet publish "${options[@]}" -o published
expect_merged App/bin/Release/net10.0
expect_merged published

# A build with nothing to do links nothing, and leaves what publishing needs.
stamp=$(stat -c %y App/obj/Release/net10.0/clrlink/linked.stamp)
expect_status 0 dotnet build "${options[@]}" --no-restore
expect_equal "$(stat -c %y App/obj/Release/net10.0/clrlink/linked.stamp)" "$stamp"
expect_merged App/bin/Release/net10.0
expect_status 0 dotnet publish "${options[@]}" --no-build -o later
expect_merged later

# Turning the merge off gives the unmerged program again, in bin and where it was published.
expect_status 0 dotnet publish "${options[@]}" --no-restore -p:ClrLinkEnabled=false -o published
for folder in App/bin/Release/net10.0 published; do
    expect_status 0 dotnet $folder/App.dll
    expect_text stdout 'Hallo, Ada!' 'Greeter is in Greetings'
done
