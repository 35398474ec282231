# git and GitHub's client.
#
# `saves` says what a step puts somewhere safe, so that a later step in the same call loses nothing by destroying it:
#   unstaged, staged, untracked, ignored   that content, under the pathspecs in `of` or, with none, everywhere
#   compared                               what the diff compares
#   commits                                the revisions in `of`; =* stands for every one
#   printed                                the others count only when the output goes to a file
#   ifSucceeded, ifSilent                  the commits count only where the call has tested for that, which shows
#                                          that they are on another branch already
# The role `branch` is the branch that a step switches to, and `creates` one that it may make. With `lists` a
# command prints names that can be predicted, provided that it has no flag but those in `plain`.
git:
  flags: >-
    -C=, -c=, --git-dir=, --work-tree=, --namespace=, --config-env=, --attr-source=, -p --paginate, -P --no-pager,
    --no-optional-locks, --literal-pathspecs, --bare, --no-replace-objects, --no-advice, --no-lazy-fetch
  ownFlags: true
  eitherSlash: true
  chdir: -C
  inert: -h
  builtins: >-
    am annotate archive backfill bisect blame bugreport cat-file check-attr check-ignore check-ref-format clone
    commit-tree count-objects describe diff-tree difftool fast-export fast-import fsck hash-object help init lfs
    ls-remote ls-tree maintenance merge-file merge-tree mergetool name-rev notes pull range-diff remote repack
    replace rerere revert shortlog show-branch sparse-checkout subtree update-index var
    verify-commit verify-tag version whatchanged write-tree
git add:
  also: [git stage]
  flags: >-
    -A --all --no-ignore-removal, -u --update, -f --force, -n --dry-run, -p --patch, -i --interactive, -e --edit,
    -N --intent-to-add, -v --verbose, --chmod=, --pathspec-from-file=, --renormalize, --refresh, -U --unified=
  abbreviates: true
  inert: -n -h
git commit:
  flags: >-
    -a --all, -m --message=, -F --file=, -n --no-verify, --verify, -C --reuse-message=, -c --reedit-message=, --amend,
    --author=, --date=, --fixup=, --squash=, -t --template=, --trailer=, --cleanup=, -S --gpg-sign=?, -i --include,
    -u --untracked-files=?, --dry-run --short --porcelain, -p --patch, --no-edit, --allow-empty, --pathspec-from-file=
  abbreviates: true
  lastWins: --no-verify --verify
  inert: --dry-run -h
  does:
    - {saves: staged, unless: all}
    - {saves: staged, when: -i}
    - {saves: staged unstaged, of: all, when: -a all}
git push:
  flags: >-
    -f --force, --force-with-lease=?, --force-if-includes, --no-force, -d --delete, --mirror, --all --branches, --tags,
    --follow-tags, --prune, -n --dry-run, -u --set-upstream, -o --push-option=, --repo=, --receive-pack --exec=,
    --no-verify, --verify, --atomic, -q --quiet, -v --verbose, --recurse-submodules=
  abbreviates: true
  lastWins: --force --no-force, --no-verify --verify
  inert: -n -h
  does:
    - {saves: commits, of: 2.., unless: -d}
    - {saves: commits, of: =HEAD, unless: 2 --tags}
    - {saves: commits, of: =*, when: --all --mirror}
git merge:
  flags: >-
    -m --message=, -F --file=, -s --strategy=, -X --strategy-option=, --no-verify, --verify, --abort, --ff-only,
    --no-ff, --no-commit, --squash, --cleanup=, --into-name=, -S --gpg-sign=?
  abbreviates: true
  lastWins: --no-verify --verify
  inert: -h
  does: [{saves: commits, of: all}]
git rebase:
  flags: >-
    --onto=, -x --exec=, -s --strategy=, -X --strategy-option=, -C=, --whitespace=, --empty=, --trailer=, --no-verify,
    --verify, --abort, --skip, -S --gpg-sign=?
  abbreviates: true
  lastWins: --no-verify --verify
  inert: -h
  means: {branch: "2"}
  does: [{saves: commits, of: --onto else 1}]
git cherry-pick:
  flags: -m --mainline=, --strategy=, -X --strategy-option=, --cleanup=, --empty=, -S --gpg-sign=?, --abort, --skip
  inert: -h
  does: [{saves: commits, of: all}]
git format-patch:
  flags: -o --output-directory=, --stdout
  does: [{saves: commits, of: all =HEAD}]
git bundle: {}
git bundle create:
  flags: --all --branches, -q --quiet, --version=
  does: [{saves: commits, of: 2..}, {saves: commits, of: =*, when: --all}]
git tag:
  flags: >-
    -l --list --contains --no-contains --merged --no-merged --points-at, -n=?, -d --delete, -v --verify, -f --force,
    -m --message=, -F --file=, -u --local-user=, --trailer=, --cleanup=, --sort=, --format=
  does: [{saves: commits, of: 2 else =HEAD, when: "1", unless: -l -n -d -v}]
git reset:
  flags: --hard, --soft, --mixed, --merge, --keep, -p --patch, -q --quiet, --pathspec-from-file=
  abbreviates: true
  lastWins: --hard --soft --mixed --merge --keep
  inert: -h
git checkout:
  flags: >-
    -f --force, -b=, -B=, --orphan=, -p --patch, -m --merge, -2 --ours, -3 --theirs, -d --detach, -t --track=?,
    -q --quiet, --conflict=, --pathspec-from-file=
  abbreviates: true
  inert: -h
  means: {branch: -b -B --orphan else 1, creates: -b -B --orphan}
  does: [{saves: commits, of: 1 else =HEAD, when: -b -B}]
git checkout-index: {flags: '-f --force, -a --all, --prefix=, --stage=, --temp', inert: --temp}
git switch:
  flags: >-
    -f --force --discard-changes, -c --create=, -C --force-create=, --orphan=, -d --detach, -m --merge, -t --track=?,
    -q --quiet, --conflict=
  abbreviates: true
  inert: -h
  means: {branch: -c -C --orphan else 1, creates: -c -C --orphan}
  does: [{saves: commits, of: 1 else =HEAD, when: -c -C}]
git restore:
  flags: >-
    -S --staged, -W --worktree, -s --source=, -p --patch, -2 --ours, -3 --theirs, -m --merge, -q --quiet, --conflict=,
    --pathspec-from-file=
  abbreviates: true
  inert: -h
git rm:
  flags: -f --force, -r, --cached, -n --dry-run, -q --quiet, --ignore-unmatch, --pathspec-from-file=
  abbreviates: true
  inert: -n -h
  does: [{deletes: all, unless: --cached, recursive: -r}]
git mv:
  flags: -f --force, -k, -n --dry-run
  inert: -n -h
  does: [{moves: leading, to: last, when: -f}, {moves: leading, to: last, unless: -f, keeps: always}]
git clean:
  flags: -f --force, -d, -x, -X, -n --dry-run, -i --interactive, -e --exclude=, -q --quiet
  abbreviates: true
  inert: -n -i -h
git stash:
  flags: >-
    -u --include-untracked, -a --all, -k --keep-index, -m --message=, -p --patch, -S --staged, -q --quiet, --index,
    --pathspec-from-file=
  abbreviates: true
  inert: -h
  does: &stashes
    - {saves: staged, of: all, unless: -p}
    - {saves: unstaged, of: all, unless: -p -S}
    - {saves: untracked, of: all, when: -u -a}
    - {saves: ignored, of: all, when: -a}
git stash push: {does: *stashes}
git stash save: # its operands are a message
  does: [{saves: staged unstaged, unless: -p -S}, {saves: untracked, when: -u -a}, {saves: ignored, when: -a}]
git stash create: {does: [saves: staged unstaged]}
git stash apply: {does: [{saves: commits, of: 1 else =stash}]}
git stash branch: {does: [{saves: commits, of: 2 else =stash}], means: {branch: "1", creates: "1"}}
git stash show: {does: [{saves: printed commits, of: 1 else =stash, when: -p}]}
git stash pop: {}
git stash drop: {}
git stash clear: {}
git stash list: {}
git stash store: {}
git branch:
  model: listed
  flags: >-
    -d --delete, -D, -f --force, -r --remotes, -a --all, -m --move, -M, -c --copy, -C, -u --set-upstream-to=,
    --show-current, --format=, --sort=, --points-at=, -l --list, --contains --no-contains --merged, --no-merged,
    -t --track=?, --dry-run
  abbreviates: true
  inert: --dry-run -h
  means: {lists: always, plain: -l --format --no-merged, creates: all}
  does:
    - {says: $BRANCH, when: --show-current}
    - {saves: commits, of: 2 else =HEAD, when: "1", unless: -d -D -l -u -r -a -m -M -c -C --contains --no-merged}
    - {saves: commits, of: leading, when: -m -M -c -C}
git for-each-ref:
  model: listed
  flags: --format=, --sort=, --count=, --exclude=, --points-at=, --merged=, --no-merged=, --contains=, --no-contains=
  means: {lists: '--format=%(refname:short)', plain: --format --sort}
git ls-files:
  model: listed
  flags: >-
    -m --modified, -o --others, --exclude-standard, -z, -x --exclude=, -X --exclude-from=, --format=, --error-unmatch
  means: {lists: -m -o, plain: -m -o --exclude-standard -z, asks: --error-unmatch}
git status:
  flags: -u --untracked-files=?, --porcelain=?, --ignored=?, --ignore-submodules=?
  means: {nothing: '=nothing?to?commit* =working?{tree,directory}?clean'}
git read-tree: {flags: '--reset, -u, -n --dry-run, --prefix=', inert: -n}
git symbolic-ref:
  flags: --short, -q --quiet, -m=
  means: {asks: -q}
  does:
    - {says: $BRANCH, when: 1=HEAD, needs: --short, unless: "2"}
    - {says: refs/heads/$BRANCH, when: 1=HEAD, unless: 2 --short}
git merge-base: {means: {asks: always}, does: [{saves: commits ifSucceeded, of: 1, when: --is-ancestor}]}
git log:
  flags: &history -n --max-count=, --grep=, --author=, --since --after=, --until --before=, -S=, -G=
  does: &ahead
    - {saves: commits ifSilent, of: 1, when: 1=*..*, unless: 2 --grep --author --since --until -S -G --merges}
git rev-list: {flags: *history, means: {counts: --count}, does: *ahead}
git cherry: {does: [{saves: commits ifSilent, of: 2}]}
git show-ref: {means: {asks: always}}
git config:
  flags: -f --file=, --blob=, -t --type=, --value=, --comment=, --default=, --get --get-all --get-regexp
  means: {asks: --get 1=get}
git apply:
  flags: >-
    --check --stat --numstat --summary, -R --reverse, --cached, --directory=, -p=, -C=, --exclude=, --include=,
    --whitespace=
  inert: --check
  does: [{patches: all else stdin, unless: -R --cached --directory}]
git update-ref: {flags: '-d, -m='}
git submodule: {flags: '-f --force, -b --branch=, -j --jobs=, --depth=, --reference=, --filter=', inert: -h}
git submodule foreach:
  flags: --recursive, -q --quiet
  flagsEnd: 1
  means: {inSubmodules: always}
  does: [{shell: "1", unless: "2"}, {runs: all, when: "2"}]
git worktree: {}
git worktree add: {flags: '-b=, -B=, --reason=, -d --detach', means: {creates: -b -B else 1}}
git fetch: {flags: '--depth=, -j --jobs=, --refmap=, -o --server-option=', means: {creates: 2..}}
git worktree remove: {flags: -f --force, abbreviates: true, inert: -h}
git reflog: {flags: '--expire=, --expire-unreachable=, --all, -n --dry-run', inert: --dry-run}
git gc: {flags: '--prune=?, --no-prune, --aggressive, --auto', abbreviates: true}
git prune: {flags: '-n --dry-run, --expire=', inert: -n}
git filter-repo:
  also: [git-filter-repo]
  flags: -f --force, --dry-run, --analyze, --path=, --path-glob=, --replace-text=
  abbreviates: true
  inert: --dry-run --analyze
git filter-branch: {flags: '-f --force, --tree-filter=, --index-filter=, --env-filter=, --msg-filter='}
git rev-parse:
  flags: --show-toplevel, --abbrev-ref, --verify
  means: {asks: --verify}
  does:
    - {says: $ROOT, when: --show-toplevel}
    - {says: $ROOT/.git, when: --git-dir --absolute-git-dir}
    - {says: $BRANCH, when: --abbrev-ref, needs: 1=HEAD}
git show: {flags: '--format=?, -s', does: [{prints: all, match: '^[^:]*:(.+)'}]}
git diff:
  model: listed
  flags: &diff >-
    --no-index, --quiet, --exit-code, --stat --name-status --numstat --shortstat --compact-summary, --name-only,
    --cached --staged, --output=, -z, --binary, -U --unified=?, -S=, -G=, --diff-filter=, -p --patch
  means: {asks: --quiet --exit-code, lists: --name-only, plain: --name-only --cached -z}
  does:
    - {prints: all, when: --no-index, unless: --quiet --stat --name-only}
    - {saves: printed compared, unless: --quiet --stat --name-only --diff-filter -S -G}
git diff-index: &plumbing
  flags: *diff
  means: {asks: --quiet --exit-code}
  does: [{saves: printed compared, when: -p --binary}]
git diff-files: *plumbing
git grep:
  model: gitGrep
  flags: >-
    -e=, -E -P --extended-regexp, -F --fixed-strings, -i --ignore-case, -v --invert-match, -w --word-regexp,
    -o --only-matching, -q --quiet, -c --count, -l --files-with-matches --name-only, -L --files-without-match,
    -A --after-context=, -B --before-context=, -C --context=, -m --max-count=, -f=, --max-depth=, --threads=,
    --no-index, --no-exclude-standard, --untracked
  quiet: -q -c -l -L
  means: {ignored: --no-index --no-exclude-standard, asks: always}
  does: [{prints: 2.. else ., when: --no-index --untracked, unless: -e, recursive: always}]

gh:
  flags: -R --repo=, -q --jq=, --json=, -y --yes
  inert: -h= # with a value it is a host or a homepage
gh api:
  flags: >-
    -X --method=, -f --raw-field=, -F --field=, -H --header=, --input=, --hostname=, --cache=,
    -p --preview=, -t --template=
gh auth: {flags: '-h --hostname=, -u --user=, -t --show-token, -s --scopes=, -p --git-protocol='}
gh repo: {flags: '--visibility=, -h --homepage=, -d --description=, --default-branch=, -b --branch=, -s --source='}
gh secret: {flags: '-a --app=, -b --body=, -e --env=, -f --env-file=, -o --org=, -r --repos=, -v --visibility='}
gh gist: {}
gh gist create: {also: [gh gist new], flags: '-d --desc=, -f --filename=, -p --public', does: [uploads: all else stdin]}
gh gist edit: {flags: '-a --add=, -d --desc=, -f --filename=, -r --remove=', does: [uploads: --add 2]}
gh release: {}
gh release create:
  also: [gh release new]
  flags: -n --notes=, -F --notes-file=, --target=, -t --title=, --notes-start-tag=, --discussion-category=
  does: [uploads: 2.. --notes-file]
gh release upload: {does: [uploads: 2..]}
gh issue:
  flags: &fields >-
    -b --body=, -F --body-file=, -t --title=, --attach=, -a --assignee=, -l --label=, -B --base=, -H --head=
  does: &posts [uploads: --body-file --attach, {uploads: --body, dialect: text}]
gh pr: {flags: *fields, does: *posts}
gh pr checkout: {flags: -b --branch=, means: {creates: --branch}}
gh pr merge: {flags: '--admin, -A --author-email=, --match-head-commit=, -t --subject='}
