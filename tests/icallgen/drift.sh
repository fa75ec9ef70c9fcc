# shellcheck shell=bash
# A table serves an assembly through harmless changes, and names any method or field that drifts.
source "$CLRKIT_SOURCE/tests/icallgen/support/icallgen.sh"

# after EDIT STATUS
after() {
    sed "$1" "$here/support/Drift.cs" >Game.cs
    mcs -target:library Game.cs
    expect_status "$2" "$CLRKIT_BUILD/tests/icallgen/icallgen_check_table" Game.dll
}

for edit in '' 's|// Ordinary methods.|void A() { }|' 's/Run = 2/&, Fly = 3/' 's/float height/float other/'; do
    after "$edit" 0
    diff - stdout <<'END'
Jump = void Player::Jump(float)
Move = int Player::Move(ref Vec, Mode)
Absent = void Player::Absent(), excluded
END
done

while IFS='|' read -r edit message; do
    after "$edit" 1
    expect_text stderr 'Game.dll: ' "$message" 'run icallgen'
done <<'END'
s/float height/double height/|'void Player::Jump(double)' was 'void Player::Jump(float)'
s/int Move/long Move/|was 'int Player::Move(ref Vec, Mode)'
s/static extern void Jump/extern void Jump/|between static and instance
/Jump/d|no longer declares internal call 'void Player::Jump(float)'
/Jump/{p;s/Jump/Duck/}|'void Player::Duck(float)' is new
s/float y/int y/|Vec::y was float at offset 4
s/float y;/& public byte z;/|Vec::z (byte at offset 8) is new
s/Run = 2/Run = 5/|Mode::Run was 2
s/enum Mode/& : byte/|Mode was an enum of int
END
