# The shell's own commands, shells, and wrappers that run another command.
cd: {model: cd, flags: '-L, -P'}
pushd: {model: pushd}
popd: {model: popd}
"true": {also: [":"], model: "true"}
"false": {model: "false"}
exit, return, break, continue: {model: jump, flagsEnd: 1}
mkdir, sleep, wait: {model: silent}
getopts: {model: getopts, flagsEnd: 1}
mapfile, readarray: {model: read, flags: '-t, -d=, -n=, -s=, -u=, -O=', means: {readsAll: always}}
print: {model: echo, flags: '-l, -r, -n', flagsEnd: 1}
test: {also: ["["], model: test}
set: {model: set}
shift: {model: shift}
unset: {model: unset, flags: '-v, -f'}
read: {model: read, flags: '-r, -s, -p=, -d=, -n=, -t=, -u=, -a', means: {asks: always}}
source: {also: [.], model: source, flagsEnd: 1}
eval: {model: eval, flagsEnd: 1}
trap: {model: trap}
echo: {model: echo, flags: '-n, -e', flagsEnd: 1}
printf: {model: printf, flags: '-v=', flagsEnd: 1}
printenv: {model: printenv, flags: '-0'}
shopt: {model: options, flags: '-s, -u, -o, -q, -p', means: {switchesOn: -s, switchesOff: -u}}
setopt: {model: options, means: {switchesOn: always}}
unsetopt: {model: options, means: {switchesOff: always}}
pwd: {does: [says: $PWD]}
mktemp:
  flags: -d --directory, -p --tmpdir=, -t, --suffix=
  does:
    - {says: /tmp/tmp.$UNIQUE, unless: 1 -p}
    - {says: /tmp/tmp.$UNIQUE, when: -t, unless: -p}
sh:
  also: [bash, zsh, dash, ksh, ash, fish]
  model: shell
  flags: -c, -e, -x, -u, -n, -s, -o=, -O=, --rcfile=, --init-file=, --login, --norc, --noprofile
  flagsEnd: 1
  inert: --version
xargs:
  model: xargs
  flags: >-
    -I -J=, -i --replace=?, -n --max-args=, -P --max-procs=, -L --max-lines=, -s --max-chars=, -E=, -a --arg-file=,
    -d --delimiter=, -0 --null, -r --no-run-if-empty, -R=, -S=
  flagsEnd: 1
find: {also: [gfind], model: find}

command, builtin:
  model: sameShell
  flags: -p, -v, -V
  flagsEnd: 1
  inert: -v -V
  does: [runs: all]
exec: {model: exec, flags: '-a=, -c, -l', flagsEnd: 1, does: [runs: all]}
env:
  model: env
  flags: -i --ignore-environment, -u --unset=, -C --chdir=, -S --split-string=, -0
  flagsEnd: 1
  chdir: -C
  means: {unsets: -u, unsetsAll: -i}
  does:
    - {shell: -S all, when: -S}
    - {runs: all, unless: -S}
sudo, doas, gsudo:
  flags: -u --user=, -g --group=, -h --host=, -p --prompt=, -C=, -D --chdir=, -R=, -T=, -U=, -r=, -t=, -l --list
  flagsEnd: 1
  chdir: -D
  inert: -l
  does: [runs: all]
su, runuser: {flags: '-c --command=, -s --shell=, -u --user=, -g=', does: [shell: -c, runs: dashes]}
nohup, setsid, unbuffer, chronic, busybox, cross-env, winpty, noglob, proxychains, corepack:
  flagsEnd: 1
  does: [runs: all]
# rtk runs a command and shortens its output. A few of its subcommands are its own.
rtk:
  flags: -v --verbose, -u --ultra-compact, --skip-env
  flagsEnd: 1
  does: [runs: all]
rtk proxy: {flagsEnd: 1, does: [runs: all]}
rtk err, rtk test, rtk summary: {flagsEnd: 1, does: [shell: all]}
rtk read: {flags: '-l --level=, -m --max-lines=, --tail-lines=', does: [prints: all]}
time: {flags: '-f --format=, -o --output=, -p, -v', flagsEnd: 1, does: [runs: all]}
nice, ionice: {flags: '-n --adjustment=, --classdata=, -c --class=', flagsEnd: 1, does: [runs: all]}
unshare: {flags: '-R --root=, -w --wd=, -S --setuid=, -G --setgid=', flagsEnd: 1, chdir: -w, does: [runs: all]}
stdbuf: {flags: '-i --input=, -o --output=, -e --error=', flagsEnd: 1, does: [runs: all]}
caffeinate: {flags: '-t=, -w=', flagsEnd: 1, does: [runs: all]}
xvfb-run: {flags: '-s --server-args=, -n=, -e=, -f=', flagsEnd: 1, does: [runs: all]}
strace: {flags: '-o --output=, -e=, -p=, -s=, -E=, -u=, -P=, -a=, -I=', flagsEnd: 1, does: [runs: all]}
taskset: {flagsEnd: 1, does: [runs: 2..]}
timeout: {also: [gtimeout], flags: '-s --signal=, -k --kill-after=', flagsEnd: 1, does: [runs: 2..]}
flock:
  flags: -w --timeout=, -E --conflict-exit-code=, -c --command=
  flagsEnd: 2
  does: [runs: 2.., shell: -c]
watch: {flags: '-n --interval=, -d --differences=?, -q --equexit=', flagsEnd: 1, does: [shell: all]}
cross-env-shell: {flagsEnd: 1, does: [shell: all]}
nodemon: {flags: '-x --exec=, -w --watch=, -e --ext=', does: [shell: -x]}
script: {flags: '-c --command=', does: [shell: -c]}
wsl: {flags: '-d --distribution=, -u --user=, -e --exec, --cd=', flagsEnd: 1, does: [{runs: all, where: host}]}
ssh:
  flags: -b=, -c=, -D=, -E=, -e=, -F=, -I=, -i=, -J=, -L=, -l=, -m=, -O=, -o=, -p=, -Q=, -R=, -S=, -W=, -w=
  flagsEnd: 2
  does:
    - {database: "1"}
    - {shell: 2.. else stdin, where: host}
sshpass: {flags: '-p --password=, -f=', flagsEnd: 1, does: [runs: all]}
dotenv:
  also: [dotenv-cli]
  flags: -e -f --file=, -c=, -v=
  flagsEnd: 1
  does: [loads: -e else .env, database: -e -c, runs: all]
env-cmd: {like: dotenv}
dotenv run: {flagsEnd: 1, does: [loads: -e else .env, database: -e, runs: all]}
dotenv list: {does: [prints: -e else .env]}
direnv: {}
direnv exec: {flagsEnd: 1, does: [runs: 2..]}
doppler: {}
op, infisical, dotenvx: {like: doppler}
doppler run:
  flagsEnd: 1
  flags: '-c --config=, -p --project=, -f --env-file=, --env='
  does: [database: -c -f --env, runs: all]
aws-vault: {does: [runs: dashes]}
asdf: {}
rbenv, pyenv, nvm, fnm, devbox, pixi: {like: asdf}
asdf exec, asdf run: {flagsEnd: 1, does: [runs: all]}
nix-shell: {flags: '--run --command=', does: [shell: --run]}
screen: {flags: '-S=, -L, -d, -m, -r, -X', flagsEnd: 1, does: [{runs: all, unless: -r -X}]}
tmux: {flags: '-L=, -S=, -f=', ownFlags: true}
tmux new-window, tmux split-window: {like: tmux new-session}
tmux new-session:
  also: [tmux new]
  flags: -s=, -n=, -t=, -c=, -x=, -y=, -e=
  flagsEnd: 1
  chdir: -c
  does: [shell: all]
# The pane may be in any folder, or on another machine.
tmux send-keys:
  also: [tmux send]
  flags: '-t=, -l'
  flagsEnd: 1
  does: [{shell: "1", when: last=Enter last=C-m, where: host}]
vagrant: {}
vagrant ssh: {flags: '-c --command=', does: [{shell: -c, where: host}]}
