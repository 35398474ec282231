# Programs that print, change or send files.
cat: {also: [gcat], model: same, means: &relays {relays: always, narrows: all}, does: [prints: all else stdin]}
less, more, most, bat, batcat, rev, view, zcat, envsubst:
  flags: -n, -l --language=, -r --line-range=
  does: [prints: all else stdin]
head:
  also: [ghead]
  model: head
  means: *relays
  flags: -n --lines=, -c --bytes=, -s --sleep-interval=, --pid=
  does: &prints [prints: all else stdin]
tail: {like: head, model: tail, means: {relays: never}, also: [gtail]}
nl: {flags: '-b=, -d=, -f=, -h=, -i=, -l=, -n=, -s=, -v=, -w=', does: *prints}
tac: {flags: '-s --separator=', does: *prints}
strings: {flags: '-n --bytes=, -t --radix=, -e --encoding=', does: *prints}
column: {flags: '-s --separator=, -o --output-separator=, -c=, -N=, -t', does: *prints}
paste: {flags: '-d --delimiters=, -s', does: *prints}
fold, fmt, pr: {flags: '-w --width=, -s', does: *prints}
expand: {flags: '-t --tabs=', does: *prints}
iconv: {flags: '-f --from-code=, -t --to-code=, -o --output=', does: [{prints: all else stdin, unless: -o}, writes: -o]}
shuf: {flags: '-n --head-count=, -i=, -e, -o --output=', does: [{prints: all else stdin, unless: -o -e -i}, writes: -o]}
dos2unix, unix2dos:
  flags: '-n --newfile, -i --info=?'
  does: [{prints: stdin, unless: all}, {edits: all, unless: -n -i}]
sort:
  flags: -o --output=, -k --key=, -t --field-separator=, -S --buffer-size=, -T --temporary-directory=, -c -C --check
  means: {relays: always, narrows: all -o -c}
  does:
    - {prints: all else stdin, unless: -o -c}
    - {writes: -o}
uniq:
  flags: -f --skip-fields=, -s --skip-chars=, -w --check-chars=
  does: [{prints: 1 else stdin, unless: 2}, writes: 2]
tr: {means: {relays: always}, does: [prints: stdin]}
xxd: {flags: '-l=, -s=, -c=, -g=', does: [{prints: 1 else stdin, unless: 2}, writes: 2]}
od: {flags: '-N --read-bytes=, -j --skip-bytes=, -t --format=, -A --address-radix=', does: *prints}
hexdump: {also: [hd], flags: '-n --length=, -s --skip=, -e --format=', does: *prints}
base32: {flags: '-w --wrap=', does: *prints}
base64: {model: base64, flags: '-d -D --decode, -w --wrap=, -i', does: [prints: all else stdin]}
diff, sdiff, colordiff, comm:
  flags: -q --brief, -U=, -C=, -I=, -W --width=, -F=, -x --exclude=, -X --exclude-from=, --label=
  means: {asks: always}
  does: [{prints: all, unless: -q}]
cmp: {means: {asks: always}}
cut:
  model: cut
  flags: >-
    -d --delimiter=, -f --fields=, -c --characters=, -b --bytes=, -s --only-delimited, --complement,
    --output-delimiter=
  does: [prints: all else stdin]
awk:
  also: [gawk, mawk, nawk]
  model: awk
  flags: -F --field-separator=, -v=, -f --file=, -i --include=
  flagsEnd: 1
  does:
    - {prints: 2.. else stdin, unless: -f -i}
    - {edits: 2.., when: -i=inplace}
sed:
  also: [gsed]
  model: sed
  flags: >-
    -e --expression=, -f --file=, -i --in-place=?, -n --quiet --silent, -E -r --regexp-extended --extended-regexp,
    -l --line-length=
  abbreviates: true
  means: {backup: '-i=?*'}
  does:
    - {prints: 2.. else stdin, unless: -i -e -f}
    - {prints: all else stdin, when: -e -f, unless: -i}
    # After BSD's -i '', the script is the second operand.
    - {edits: 2.., when: -i, unless: -e -f, match: '^(?:[^s]|s[^/|#,@:])|^s$'}
    - {edits: all, when: -i, needs: -e -f}
jq, yq:
  model: jq
  flags: >-
    --arg==, --argjson==, --slurpfile==, --rawfile==, --indent=, -n --null-input, -i --inplace --in-place,
    -f --from-file
  does:
    - {prints: 2.. else stdin, unless: -n -i}
    - {edits: last, when: -i}
    - {runs: =printenv, when: 1=env 1=$ENV}
ps:
  flags: -o=, -p=, -u=, -C=
  does: [{runs: =printenv, when: '1={e,ew,eww,axe,axeww,auxe,auxeww,auxwwe} -E'}]
wc: {means: {relays: always, narrows: all, counts: always}}
grep:
  also: [egrep, fgrep, ggrep, zgrep]
  model: grep
  flags: >-
    -e --regexp=, -f --file=, -r -R --recursive --dereference-recursive, -E -P --extended-regexp --perl-regexp,
    -F --fixed-strings, -i --ignore-case, -v --invert-match, -w --word-regexp, -o --only-matching,
    -q --quiet --silent, -c --count, -l --files-with-matches, -L --files-without-match, -m --max-count=,
    -A --after-context=, -B --before-context=, -C --context=, -d --directories=, -D --devices=,
    --include=, --exclude=, --exclude-dir=, --exclude-from=, --label=, --binary-files=,
    --color --colour=?, -h --no-filename, -n --line-number
  quiet: -q -c -l -L
  means: {include: --include, exclude: --exclude --exclude-dir, asks: always,
    relays: '1={.,^}', narrows: 2 -v -F -w -x -e -f -r, counts: -c, namesFiles: -l -L}
  does:
    - {prints: 2.. else stdin, unless: -e -f -r}
    - {prints: all else stdin, when: -e -f, unless: -r}
    - {prints: 2.. else ., when: -r, unless: -e -f, recursive: always}
    - {prints: all else ., when: -r, needs: -e -f, recursive: always}
rg, ag, ack:
  model: ripgrep
  flags: >-
    -e --regexp=, -f --file=, -g --glob --iglob=, -t --type=, -T --type-not=, -u --unrestricted, -. --hidden,
    --no-ignore --no-ignore-vcs, -F --fixed-strings, -i -S --ignore-case --smart-case, -v --invert-match,
    -w --word-regexp, -o --only-matching, -q --quiet, -c --count --count-matches, -l --files-with-matches,
    --files-without-match, --files, -m --max-count=, -A --after-context=, -B --before-context=, -C --context=,
    -r --replace=, -j --threads=, -M --max-columns=, -d --max-depth=, -E --encoding=, --color=, --sort=, --type-add=,
    -I --no-filename, -n --line-number, --ignore-file=, --max-filesize=, --engine=, --pre=, --sortr=, --colors=
  quiet: -q -c -l --files-without-match --files -r
  means: {globs: -g, types: -t, ignored: -u --no-ignore, hidden: -u*2 --hidden, asks: always, namesFiles: -l}
  does:
    - {prints: 2.. else piped else ., unless: -e -f, recursive: always}
    - {prints: all else piped else ., when: -e -f, recursive: always}
tee:
  model: same
  flags: -a --append
  does:
    - {writes: all, text: stdin, unless: -a}
    - {appends: all, text: stdin, when: -a}
    - {prints: stdin}
sd: {flags: '-p --preview, -F -s --fixed-strings, -f --flags=, -n --max-replacements=', inert: -p, does: [edits: 3..]}
sponge: {does: [{writes: all, text: stdin}]}
truncate:
  flags: -s --size=, -r --reference=
  does:
    - {writes: all, text: nothing, when: -s=0}
    - {writes: all, unless: -s=0 -s=+*}
dd:
  style: pairs
  does:
    - {prints: if else stdin, unless: of}
    - {copies: if, to: of, unless: &partly conv=*notrunc* seek}
    - {writes: of, text: stdin, unless: if conv=*notrunc* seek}
    - {edits: of, when: *partly}
rm:
  also: [grm]
  flags: -r -R --recursive, -f --force, -d --dir, --no-preserve-root
  abbreviates: true
  does: [{deletes: all, recursive: -r}]
unlink: {does: [deletes: all]}
shred:
  flags: -n --iterations=, -s --size=, -u --remove, --random-source=
  does: [{writes: all, text: nothing}, {deletes: all, when: -u}]
rimraf, del-cli, premove:
  flags: -g --glob, -d --dry-run, --cwd=, --impl=, --tmp=, --max-retries=, --retry-delay=, --backoff=
  chdir: --cwd
  inert: --dry-run
  does: [{deletes: all, recursive: always}]
shx: {flagsEnd: 1, does: [runs: all]}
srm: {like: rm}
cp:
  also: [gcp]
  flags: >-
    -r -R -a --recursive --archive, -n --no-clobber, -i --interactive, -t --target-directory=,
    -T --no-target-directory, -b --backup, -S --suffix=, -u, --update=?, -f --force, --no-preserve=, --sparse=
  abbreviates: true
  means: &transfer {backup: -b -S, intoFolder: -t, ontoPath: -T}
  does:
    - {copies: leading, to: last, unless: -t, recursive: -r, keeps: -n -i --update=none}
    - {copies: all, to: -t, recursive: -r, keeps: -n -i}
mv:
  also: [gmv]
  flags: >-
    -f --force, -n --no-clobber, -i --interactive, -t --target-directory=, -T --no-target-directory, -b --backup,
    -S --suffix=, -u, --update=?
  abbreviates: true
  lastWins: -f -i -n
  means: *transfer
  does:
    - {moves: leading, to: last, unless: -t, keeps: -n -i --update=none}
    - {moves: all, to: -t, keeps: -n -i}
install:
  flags: -m --mode=, -o --owner=, -g --group=, -t --target-directory=, -T, -d --directory, -b --backup, -S --suffix=
  means: *transfer
  does:
    - {copies: leading, to: last, unless: -t -d}
    - {copies: all, to: -t, unless: -d}
ln:
  flags: -s --symbolic, -f --force, -b --backup, -S --suffix=, -t --target-directory=, -T -n -h --no-dereference
  means: *transfer
  does:
    - {copies: leading else 1, to: last, when: -f, needs: 2, unless: -t -n}
    - {copies: 1, to: -t else ., when: -f, unless: 2}
    # With -n, a link to a folder is itself replaced.
    - {edits: 2, when: -f, needs: -n}
chmod: {also: [chown, chgrp], flags: '-R --recursive, --reference=, --from=', abbreviates: true}
tar:
  also: [gtar, bsdtar]
  flags: >-
    -c --create, -x --extract --get, -f --file=, -C --directory=, --exclude=, -T --files-from=, -X --exclude-from=,
    --exclude-vcs-ignores, -O --to-stdout, -k --keep-old-files --skip-old-files, --remove-files, --strip-components=,
    -I --use-compress-program=, --transform=
  means: {exclude: --exclude}
  does:
    - {packs: all, within: -C, to: -f, when: -c, unless: &chosen -T -X --exclude-vcs-ignores, recursive: always}
    - packs: 3..
      within: -C
      to: 2
      when: '1={c*f*,[zjJv]c*f}'
      unless: -c -x -f -T -X --exclude-vcs-ignores
      recursive: always
    - {writes: -f, when: -c, needs: *chosen, match: '^[^-].*'}
    # What an archive holds is not known.
    - {writes: -C else ., when: '-x 1={x*,[zjJv]x*}', unless: -c -O -k, perhaps: always}
zip:
  flags: -r --recurse-paths, -x --exclude=
  does: [{packs: 2.., to: 1, recursive: -r, unless: -x}]
unzip:
  flags: -o, -d=, -l -t -p -c -Z -v, -P=
  does: [{writes: -d else ., when: -o, unless: -l, perhaps: always}]
gzip: &compressor
  also: [pigz]
  flags: -d --decompress --uncompress, -f --force, -c --stdout, -t --test, -l --list, -S --suffix=, -T --threads=
  does:
    - &expands {writes: all, match: '(.+)\.(?:gz|bz2|xz|zst)$', when: -f, needs: -d, unless: -c -t -l}
    - &compresses {writes: all, match: '.+', as: $0.gz, when: -f, unless: -d -c -t -l}
    - &streams {packs: stdin, to: =-, unless: all -d -t -l}
bzip2: {<<: *compressor, also: [], does: [*expands, {<<: *compresses, as: $0.bz2}, *streams]}
xz: {<<: *compressor, also: [], does: [*expands, {<<: *compresses, as: $0.xz}, *streams]}
zstd: {<<: *compressor, also: [], does: [*expands, {<<: *compresses, as: $0.zst}]}
gunzip, bunzip2, unxz, unzstd: {<<: *compressor, also: [], does: [{<<: *expands, needs: always}]}
7z:
  also: [7za, 7zz]
  flags: -o=?, -p=?, -y -aoa
  does: [{writes: -o else ., when: 1=x 1=e, needs: -y, perhaps: always}]
cc, gcc, g++, clang, clang++, pandoc: {flags: '-o --output=', does: [{writes: -o, match: '^[^-].*'}]}
ffmpeg: {style: go, flags: '-y, -i=, -f=', does: [{writes: last, when: -y, match: '^[^:]+\.\w+$'}]}
magick, convert: {style: go, does: [{writes: last, when: 2, unless: '1={identify,mogrify}', match: '^[^:]+\.\w+$'}]}
mogrify: {style: go, does: [{edits: all, unless: -path -format, match: '^[^:]+\.[a-zA-Z]+$'}]}
rsync:
  flags: >-
    -r -a -d --recursive --archive --dirs, -n --dry-run, -e --rsh=,
    --exclude=, --exclude-from --files-from --filter -f=,
    --delete --del --delete-before --delete-after --delete-during --delete-delay, --delete-excluded, --include=,
    --ignore-existing, -b --backup, --remove-source-files, --backup-dir=, --suffix=, --chmod=, --chown=, --rsync-path=,
    --max-size=, --min-size=, --max-delete=, --partial-dir=, --timeout=, -T --temp-dir=, --link-dest=, --compare-dest=,
    --include-from=, --port=, --log-file=, --password-file=, --bwlimit=, --info=, --out-format=, -B=, -M=
  inert: -n
  means:
    include: --include
    exclude: --exclude
    backup: -b --backup-dir
    contentsBySlash: always
    deletesExcluded: --delete-excluded
  does:
    - copies: leading
      to: last
      where: host
      recursive: -r
      keeps: --ignore-existing
      mirrors: --delete --delete-excluded
      unless: --filter --remove-source-files
    - moves: leading
      to: last
      where: host
      recursive: -r
      when: --remove-source-files
      unless: &filtered --filter --exclude --include
    - {writes: last, match: '^[^:]*$', when: --filter --remove-source-files, needs: *filtered, perhaps: always}
scp:
  flags: -r, -i=, -P=, -o=, -F=, -J=, -c=, -l=, -S=
  does: [{copies: leading, to: last, where: host, recursive: -r}]
curl:
  flags: >-
    -d --data --data-binary --data-ascii --data-urlencode --json=, -F --form=, -T --upload-file=, -o --output=,
    -H --header=, -X --request=, -u --user=, -A --user-agent=, -b --cookie=, -c --cookie-jar=, -e --referer=,
    -E --cert=, --key=, -K --config=, -m --max-time=, -w --write-out=, -x --proxy=, --data-raw=, -C --continue-at=,
    -r --range=, -U=, -z=, -O --remote-name, --output-dir=, --retry-delay=,
    --url=, -G --get, --connect-timeout=, --retry=, --cacert=, --resolve=, -D --dump-header=
  does:
    - {uploads: -d, match: '^\w*@(.+)'}
    - {uploads: -F, match: '^[^=]*=[@<]"?([^;"]+)'}
    - {uploads: -T}
    - {prints: all, match: '^file://(.+)'}
    - {writes: -o -D, match: '^[^-].*', within: --output-dir}
    - {writes: all --url, match: '//.+/([^/?#]+)(?:[?#].*)?$', when: -O, within: --output-dir}
wget:
  flags: -O --output-document=, --post-file --body-file=, -o=, -P=, --method=, --body-data --post-data=, --header=
  does: [uploads: --post-file, {writes: -O -o, match: '^[^-].*'}]
http: {also: [https], does: [{uploads: all, match: '^\w*=?@(.+)'}, uploads: stdin]}
xh: {like: http}
nc: {also: [ncat, netcat], flags: '-e -c --exec --sh-exec=, -p=, -w=', does: [uploads: stdin]}
mail, sendmail, mailx: {flags: '-s=, -A=', does: [uploads: -A stdin]}
pkill, pgrep:
  flags: >-
    -f --full, -x --exact, -u -U --euid --uid=, -P --parent=, -g=, -G=, -s=, -t=, -F --pidfile=, --signal=,
    -n --newest, -KILL -SIGKILL, -TERM -SIGTERM, -INT -SIGINT, -HUP -SIGHUP, -USR1, -USR2, -0
  means: {asks: always}
killall: {flags: '-u --user=, -s --signal=, -KILL -SIGKILL, -TERM -SIGTERM, -INT -SIGINT, -HUP -SIGHUP, -0, -l'}
mkfs: {also: ['mkfs.*', mke2fs, mkswap], flags: '-t --type=, -L=, -b=, -n'}
ssh-keygen:
  flags: -f=, -t=, -b=, -C=, -N=, -P=, -R=, -F=, -y, -l, -e, -p
  does: [{writes: -f, when: -t -N, unless: -y -l -e -p -R -F}]
# Only the flags that leave the output a plain list of names.
ls: {model: ls, flags: '-a -A, -d, -1', means: {hidden: -a, folderItself: -d, finds: all}}
stat: {flags: '-c --format --printf -f=', means: {finds: all}}
dirname: {model: dirname}
basename: {model: basename}
realpath: {also: [grealpath], model: realpath, flags: '-m, -e, -P', means: {resolves: always}}
readlink: {also: [greadlink], model: realpath, flags: -f -e -m --canonicalize, means: {resolves: -f}}
ed, ex: {flags: '-s, -p=, -c=', does: [edits: all]}
patch:
  flags: >-
    -i --input=, -p --strip=, -d --directory=, -R --reverse, -o --output=, --dry-run, -F --fuzz=, -r=, -z=, -B=, -V=
  chdir: -d
  inert: --dry-run
  does: [{patches: -i else 2 else stdin, to: 1, unless: -R -o}]
apply_patch: {does: [patches: stdin]}
openssl:
  style: go
  flags: -in=, -out=, -keyout=, -pubout, -pubin, -noout, -text, -d
  does:
    - {prints: -in, when: 1=rsa 1=pkey 1=ec 1=pkcs8, unless: -out -pubout -pubin -noout}
    - {prints: -in, when: 1=rsa 1=pkey 1=ec, needs: -text, unless: -out -pubin}
    - {writes: -out -keyout, match: '^[^-].*'}
