# shellcheck shell=bash
# A conflict names both files and lines, and leaves the old output alone.
source "$CLRKIT_SOURCE/tests/manifest/support/manifests.sh"

manifest a.xml "$(level asInvoker)" "$(setting 2005 dpiAware true)" "$(identity A 1.0.0.0)"
manifest b.xml '' "$(setting 2005 dpiAware false)" "$(level requireAdministrator v2)" \
    "<assemblyIdentity" "name='A'" "version='2.0.0.0'/>"
echo old >out.xml
expect_status 1 clrmt -manifest a.xml b.xml -out:out.xml
expect_text stderr 'b.xml:3: error c1010001: <dpiAware> is "false" here, but "true" at a.xml:3' \
    'b.xml:4: error c1010001: <requestedExecutionLevel> has level="requireAdministrator" here' \
    'level="asInvoker" at a.xml:2' /MANIFESTUAC:NO \
    'b.xml:5: error c1010001: <assemblyIdentity> has version="2.0.0.0" here'
expect_equal "$(cat out.xml)" old

# Descriptions are only for people.
manifest c.xml '<description>One</description>'
manifest d.xml '<description>Two</description>'
expect_status 0 clrmt -manifest c.xml d.xml -out:out.xml
expect_text stderr 'd.xml:2: warning' c.xml:2
expect_count out.xml '<description>' 1
