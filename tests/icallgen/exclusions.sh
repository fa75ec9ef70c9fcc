# shellcheck shell=bash
# Every way to name a method excludes it, however the file was saved; a miss is an error.
source "$CLRKIT_SOURCE/tests/icallgen/support/icallgen.sh"

player 'ICALL void Jump(float a); ICALL void Jump(float a, ref int b); ICALL void Run();
        public class Bag { ICALL void Größe(); }'
# excludes COUNT
excludes() {
    icallgen Game.dll --exclude port.txt --list --format json >list
    expect_equal "$(grep -c '"excluded"' list)" "$1"
}
while IFS='|' read -r entry count; do
    echo "$entry" >port.txt
    excludes "$count"
done <<'END'
Game.Player::Jump(float)|1
void Game.Player::Jump(float, ref int)|1
  Game.Player.Jump( float,ref int )  # why|1
internalCall_Game_Player_Run|1
Game.Player::Jump|2
Game.Player+Bag::Größe|1
Game.Player::*|4
Game.*|4
END
icallgen Game.dll --list | head -n 3 >port.txt
excludes 3
printf '\xef\xbb\xbfGame.Player::Run\r\n\r\n# note\r\nGame.Player.Bag::Größe' >port.txt
excludes 2
iconv -f UTF-8 -t UTF-16 <<<'Game.Player.Bag::Größe' >port.txt
excludes 1

echo 'Game.*' >port.txt
icallgen Game.dll --exclude port.txt >game.c
write_main
c -o program main.c game.c

printf '# first\nGame.Player::Jump(double)\ngame.player::run\n' >port.txt
expect_status 1 icallgen Game.dll --exclude port.txt
expect_text stderr "port.txt:2: error ICG1005" "did you mean 'Game.Player::Jump(float)'" \
    "port.txt:3: error ICG1005" "did you mean 'Game.Player::Run'"
[[ ! -s stdout ]] || fail "a failed run wrote C"
