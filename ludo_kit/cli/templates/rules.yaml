# yaml-language-server: $$schema=$schema
# The line above gives your editor completion and hover text.
# After a change, run `ludo-kit check` on this file; `ludo-kit show` prints its rulebook.
extends: $extends
name: $name

# To add ready-made house rules, remove the `#`. `ludo-kit list` names them all.
# include: [one_enters, rerolls]

plugins:
  # To add behaviour, remove a `#`. `ludo-kit list` names the plugins.
  # gun_fight: on

rules:
  # To flip an inherited rule, remove the `#` before its name.
$switches

$sample
