# shellcheck shell=bash
# Equal entries fold, the identity comes first, and nothing gains a prefix.
source "$CLRKIT_SOURCE/tests/manifest/support/manifests.sh"

manifest a.xml "$(level asInvoker v1)" "$(dependency Lib 1.0.0.0)" "$(setting 2005 dpiAware true)" \
    "$(supported_os "$windows10")" "<file name='a.dll'><comClass clsid='$guid'/></file>"
manifest b.xml "$(level asInvoker v3)" "$(setting 2005 dpiAware TRUE)" \
    "$(setting 2016 longPathAware true)" "$(supported_os "${windows10^^}")" \
    "<dependency><dependentAssembly><assemblyIdentity version='1.0.0.0' name='LIB' type='win32'/>" \
    "</dependentAssembly></dependency>" "$(identity App 1.0.0.0)" '<noInherit/>' \
    "<file name='A.DLL'><windowClass>Frame</windowClass></file>"
expect_status 0 clrmt -manifest a.xml b.xml -out:ab.xml
expect_equal "$(cat stdout stderr)" ""
diff - ab.xml <<END
<?xml version="1.0" encoding="UTF-8" standalone="yes"?>
<assembly xmlns="$asm.v1" manifestVersion="1.0">
  <noInherit/>
  <assemblyIdentity type="win32" name="App" version="1.0.0.0"/>
  <trustInfo xmlns="$asm.v3">
    <security>
      <requestedPrivileges>
        <requestedExecutionLevel level="asInvoker" uiAccess="false"/>
      </requestedPrivileges>
    </security>
  </trustInfo>
  <dependency>
    <dependentAssembly>
      <assemblyIdentity type="win32" name="Lib" version="1.0.0.0"/>
    </dependentAssembly>
  </dependency>
  <application xmlns="$asm.v3">
    <windowsSettings>
      <dpiAware xmlns="http://schemas.microsoft.com/SMI/2005/WindowsSettings">true</dpiAware>
      <longPathAware xmlns="http://schemas.microsoft.com/SMI/2016/WindowsSettings">true</longPathAware>
    </windowsSettings>
  </application>
  <compatibility xmlns="urn:schemas-microsoft-com:compatibility.v1">
    <application>
      <supportedOS Id="$windows10"/>
    </application>
  </compatibility>
  <file name="a.dll">
    <comClass clsid="$guid"/>
    <windowClass>Frame</windowClass>
  </file>
</assembly>
END
clrmt -manifest ab.xml ab.xml b.xml a.xml -out:again.xml
cmp ab.xml again.xml

# Neither the grouping of dependencies nor the spacing of a list makes a difference.
pair="$(dependency A 1.0.0.0)$(dependency B 1.0.0.0)"
manifest grouped.xml "${pair/'</dependency><dependency>'/}" "$(setting 2016 dpiAwareness 'PerMonitorV2, system')"
manifest single.xml "$(dependency B 1.0.0.0)" "$(setting 2016 dpiAwareness permonitorv2,system)"
expect_count grouped.xml '<dependency>' 1
expect_status 0 clrmt -manifest grouped.xml single.xml -out:folded.xml
expect_equal "$(cat stdout stderr)" ""
expect_count folded.xml '<dependency>' 2
expect_count folded.xml 'name="B"' 1
expect_text folded.xml '>PerMonitorV2, system<'
for list in PerMonitorV2 'PerMonitorV2, system, unaware' 'system, PerMonitorV2'; do
    manifest other.xml "$(setting 2016 dpiAwareness "$list")"
    expect_status 1 clrmt -manifest grouped.xml other.xml -out:folded.xml
    expect_text stderr 'other.xml:2: error c1010001'
done

# What we do not know is kept whole, and folds only with its exact equal.
manifest x.xml "<x:new xmlns:x='urn:x' x:a='1'><x:i/><x:i/><plain xmlns=''>&lt;</plain></x:new>" \
    "<new xmlns='urn:x' xmlns:x='urn:y' x:a='1'/>"
expect_status 0 clrmt -manifest x.xml x.xml -out:xx.xml
expect_count xx.xml '<new ' 2
expect_count xx.xml '<i/>' 2
expect_text xx.xml 'xmlns:x="urn:y" x:a="1"' '<plain xmlns="">&lt;</plain>'

# Two inputs use one prefix for different namespaces, on an element that they share.
manifest first.xml "<file name='a' xmlns:p='urn:first' p:x='1' p:y='2'/>"
manifest second.xml "<file name='a' xmlns:p='urn:second' p:x='3'/>"
expect_status 0 clrmt -manifest first.xml second.xml -out:-
expect_text stdout 'xmlns:p="urn:first" xmlns:p2="urn:second"' 'p:x="1" p:y="2" p2:x="3"'
