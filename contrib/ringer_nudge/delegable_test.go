//go:build unix

package main

import (
	"encoding/json"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
)

var delegable = []string{
	`CLAUDE -P hi`, `"claude" '--print' hi`, `\claude -p hi`, `./node_modules/.bin/claude -p hi`, `"/opt/my tools/aider" x`,
	`/opt/a=b/aider`, `"$HOME"/bin/aider`, `$(npm root)/.bin/claude -p hi`, "claude \\\n  -p hi", "ls\r\naider\r\n",
	`codex -m gpt exec task`, `codex --full-auto exec task`, `opencode --log-level debug run x`,

	`A=1 B="x y" C=/a/b aider`, `env -i -u HOME A=1 aider`, `timeout -s KILL -k 5 1.5m claude -p hi`, `nohup nice -n 5 aider &`,
	`ls | xargs -P 4 -n1 -I {} claude -p {}`, `xargs -I % codex exec %`, `xargs -0 -p aider`, `sudo -E -u ci /usr/bin/env aider`,
	`time command aider`, `uvx --from aider-chat aider`, `2>/dev/null >out <in aider`, `claude 2>&1 -p hi`, `claude &>log -p hi`,

	`true;aider`, `false||aider`, `make |& claude -p why`, `(cd x && aider)`, `{ aider; }`, `! aider`, `if claude -p ok; then :; fi`,
	`for f in *.go; do claude -p "$f"; done`, `while read -r f; do codex exec "$f"; done <list`, `case $x in a) aider;; esac`,
	`ask() { claude -p "$1"; }`, `function ask { claude -p "$1"; }`, `if(aider); then :; fi`,
	`echo "said: $(claude -p "it's \"so\"")"`, "echo \"`aider`\"", `diff <(claude -p a) b`, `echo $(echo $(aider))`,
	`claude "$(cat prompt)" -p`, `answers=($(claude -p hi))`, `echo "$(case $x in a) aider;; esac)"`,
	`bash -lc 'claude -p hi'`, `xargs sh -c 'aider "$1"' _`, `eval "claude -p hi"`,
	"# don't\naider", `echo a#b; aider`, `echo $'it\'s'; aider`, "echo $((1<<2))\naider", "((x = 1<<2))\naider",
	"cat <<-EOF\n\tit's\n\tEOF\naider", "cat <<EOF\n$(claude -p hi)\nEOF", "claude -p <<'EOF'\nhi\nEOF", "cat <<<x\naider",

	`python3 -u evals/main.py`, `uv run python "my probe.py"`, `deno run -A Smoke.TS`, `.venv/bin/python simulate.py|tee log`,
	`ssh -p 22 -i key box 'cd app && A=1 node smoke.js'`, `ssh box claude -p hi`, `docker exec box "python3 eval.py"`,
	`docker compose exec -T -u ci box sh -c 'claude -p hi'`, `ssh box "docker exec c bash -lc 'bun probe.ts'"`,
	`uv --directory app run --with x aider`, `conda run -n ml claude -p hi`, `uv run -- timeout 9 codex exec task`,
	`echo api.openai.com`, "cat <<'EOF'\nopenrouter.ai\nEOF",
}

var ordinary = []string{
	``, `claude`, `claude -c`, `claude --help -p`, `aider -h`, `codex help exec`, `codex login`, `opencode auth run`, `aider-install`,
	`which aider`, `command -v aider`, `sudo -u aider ls`, `xargs -0 grep aider`, `env -i grep aider`, `timeout 5 cat aider`,
	`7z a aider`, `./run.sh aider`, `. aider`, `TOOL=aider`, `TOOL=/usr/bin/aider make`, `ls >aider`, `ls > aider`, `claude; mkdir -p x`,
	`echo 'x; aider'`, `echo "x | aider"`, `echo '$(aider)'`, `echo "\$(aider)"`, `echo x \; aider`, "echo \\\naider",
	`echo $(date) aider`, "echo `date` aider", `ls # ; aider`, `for x in aider; do :; done`, `tools=(aider codex)`, `aider() { :; }`,
	`case $x in a) :;; aider) :;; esac`, "case $x in\naider|codex) :;;\nesac", `bash install.sh aider`, `sh -c 'echo aider'`,
	"cat <<EOF\naider\nEOF", "cat <<'EOF'\n`aider`\nEOF", "cat <<A <<B\nA\naider\nB",
	"git commit -m \"$(cat <<'EOF'\nDon't run it (yet)\n\nclaude -p hi\nEOF\n)\"",

	`ssh aider`, `ssh -l aider box ls`, `ssh box "cat eval.py"`, `docker exec aider ls`, `docker exec box echo 'x; aider'`, `docker exec`,
	`uv add aider`, `uv run --with aider pytest`, `uv run grep aider`, `uv run`, `make run aider`,
	`cat eval.py`, `python3 -m pytest test_eval.py`, `node app.js --eval`, `node probe.json`, `which node; ./probe.js`,
	`git commit -m "run python3 eval.py"`, `python3 RINGER.PY run && curl api.openai.com`,
}

func TestLooksDelegable(t *testing.T) {
	for _, command := range slices.Concat(delegable, ordinary) {
		if got, want := looksDelegable(command), slices.Contains(delegable, command); got != want {
			t.Errorf("%q: got %v, want %v", command, got, want)
		}
	}
}

// The lists are spelled out again, so that dropping an item from the hook's fails here.
func TestEveryListedWordCounts(t *testing.T) {
	for pattern, words := range map[string]string{
		"node my_%s.js": "simulat,probe,smoke,harness,persona,grader,eval",
		"%s probe.js":   "node,python,python3,bun,deno",
		"node probe.%s": "mjs,js,ts,py",
		"%s aider": "!,{,if,then,elif,else,while,until,do,nohup,nice,setsid,watch,caffeinate,bunx,command,env,exec,npx," +
			"stdbuf,sudo,doas,time,timeout,gtimeout,uvx,xargs,eval,sh -c,bash -c,zsh -c,dash -c,podman exec c,docker-compose exec c",
		"%s run aider": "uv,pipx,poetry,pdm,pipenv,hatch,rye,pixi,conda,mamba,micromamba,npm,pnpm,yarn,bun",
		"%s x aider": "env -u,env --unset,env -C,env --chdir,exec -a,npx -p,npx --package,stdbuf -i,stdbuf -o,stdbuf -e," +
			"sudo -u,sudo --user,sudo -g,sudo --group,sudo -D,sudo --chdir,time -f,time --format,time -o,time --output," +
			"timeout -s,timeout --signal,uvx --from,uvx --with,uvx -p,uvx --python," +
			"xargs -I,xargs -J,xargs -a,xargs --arg-file,xargs -d,xargs --delimiter,xargs -E",
	} {
		if command := fmt.Sprintf(pattern, "other"); looksDelegable(command) {
			t.Errorf("%q gave a nudge", command)
		}
		for _, word := range strings.Split(words, ",") {
			if command := fmt.Sprintf(pattern, word); !looksDelegable(command) {
				t.Errorf("%q gave no nudge", command)
			}
		}
	}
}

func TestNestingIsFollowedToADepthOf32(t *testing.T) {
	for depth, want := range map[int]bool{32: true, 33: false} {
		command := strings.Repeat("echo $(", depth-1) + "aider" + strings.Repeat(")", depth-1)
		equal(t, fmt.Sprint("depth ", depth), looksDelegable(command), want)
	}
}

type recordedCase struct {
	Command string
	Nudge   bool
}

func recordedCases(t *testing.T) (cases []recordedCase) {
	content, err := os.ReadFile("testdata/ringer_commands.jsonl")
	if err != nil {
		t.Fatal(err)
	}
	if err := json.Unmarshal([]byte("["+strings.ReplaceAll(strings.TrimSpace(string(content)), "\n", ",")+"]"), &cases); err != nil {
		t.Fatal(err)
	}
	return cases
}

func TestEndlessNestingIsCutOff(t *testing.T) {
	for _, opener := range []string{"$(", "( ", `"$(`, "eval ", "ssh box ", "docker exec c ", "a=(", "cat <<E\n$(", "case x in a) $("} {
		if looksDelegable(strings.Repeat(opener, 50_000) + " echo aider") {
			t.Errorf("%q repeated gave a nudge", opener)
		}
	}
}

// The splitter ends on any text, and finds nothing to run in a quoted argument.
func FuzzSplitter(f *testing.F) {
	for _, command := range slices.Concat(delegable, ordinary) {
		f.Add(command)
	}
	f.Fuzz(func(t *testing.T, text string) {
		looksDelegable(text)
		single := "'" + strings.ReplaceAll(text, "'", `'\''`) + "'"
		double := `"` + strings.NewReplacer(`\`, `\\`, `"`, `\"`, `$`, `\$`, "`", "\\`").Replace(text) + `"`
		var got [][]string
		eachCommand("echo "+single+" "+double+" | aider", func(words []string) { got = append(got, slices.Clone(words)) })
		if want := [][]string{{"echo", text, text}, {"aider"}}; !slices.EqualFunc(got, want, slices.Equal) {
			t.Errorf("got %q, want %q", got, want)
		}
	})
}
