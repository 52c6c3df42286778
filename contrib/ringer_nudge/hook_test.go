//go:build unix

package main

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
)

var binary string

func TestMain(m *testing.M) {
	if home := os.Getenv("RINGER_TEST_HOLD_LOCK"); home != "" {
		state, err := lockState(home)
		fmt.Println(err)
		io.Copy(io.Discard, os.Stdin)
		state.unlock()
		return
	}
	if os.Getenv("RINGER_TEST_CRASH") != "" {
		syscall.Setrlimit(syscall.RLIMIT_CORE, &syscall.Rlimit{})
		modes["panic"] = mode{shouldNudge: func(payload) bool { panic("oops") }}
		modes["fatal"] = mode{shouldNudge: func(payload) bool { new(sync.Mutex).Unlock(); return false }}
		main()
		return
	}
	dir, err := os.MkdirTemp("", "ringer-test-")
	if err != nil {
		panic(err)
	}
	defer os.RemoveAll(dir)
	binary = filepath.Join(dir, "ringer_nudge")
	build := exec.Command("go", "build", "-buildvcs=false", "-o", binary)
	build.Env = append(os.Environ(), "CGO_ENABLED=0")
	if out, err := build.CombinedOutput(); err != nil {
		panic(string(out))
	}
	m.Run()
}

// A rig runs the built hook in a home of its own.
type rig struct {
	*testing.T
	home string // Ringer's
	env  []string
}

func newRig(t *testing.T, env ...string) rig {
	home := t.TempDir()
	return rig{t, filepath.Join(home, ".ringer"), append(env, "HOME="+home)}
}

func (r rig) run(stdin string, args ...string) string {
	r.Helper()
	var stderr strings.Builder
	cmd := exec.Command(binary, args...)
	cmd.Env, cmd.Stdin, cmd.Stderr = r.env, strings.NewReader(stdin), &stderr
	stdout, err := cmd.Output()
	if err != nil || stderr.Len() > 0 {
		r.Errorf("%v: %v, stderr %q", args, err, &stderr)
	}
	return string(stdout)
}

func payloadFor(session string, input map[string]string) string {
	id, _ := json.Marshal(session)
	fields, _ := json.Marshal(input)
	return fmt.Sprintf(`{"session_id":%s,"tool_input":%s}`+"\n", id, fields)
}

func (r rig) bash(session, command string) (nudged bool) {
	r.Helper()
	return r.run(payloadFor(session, map[string]string{"command": command}), "pre-bash") != ""
}

func (r rig) edit(session, file string) (nudged bool) {
	r.Helper()
	return r.run(payloadFor(session, map[string]string{"file_path": file}), "post-edit") != ""
}

func (r rig) write(name, content string) (path string) {
	r.Helper()
	path = filepath.Join(r.home, name)
	r.check(os.MkdirAll(filepath.Dir(path), 0o755))
	r.check(os.WriteFile(path, []byte(content), 0o644))
	return path
}

func (r rig) read(name string) string {
	content, _ := os.ReadFile(filepath.Join(r.home, name))
	return string(content)
}

func (r rig) check(err error) {
	r.Helper()
	if err != nil {
		r.Fatal(err)
	}
}

func equal[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

func marker(session string) string {
	return fmt.Sprintf("nudge-state/%x.pre-bash.nudged", sha256.Sum256([]byte(session+"\x00pre-bash")))
}

const sevenEdits = `{"count": 7, "file_paths": ["a", "b", "c"], "last_nudged_count": 0}`

func TestRecordedCommands(t *testing.T) {
	r := newRig(t)
	for _, c := range recordedCases(t) {
		equal(t, c.Command, r.bash(c.Command, c.Command), c.Nudge)
	}
}

func TestOutputShape(t *testing.T) {
	r := newRig(t, "RINGER_NUDGE_TEXT=say \"hi\"\n& go")
	r.write("nudge-state/s.json", sevenEdits)
	for mode, event := range map[string]string{"pre-bash": "PreToolUse", "post-edit": "PostToolUse"} {
		equal(t, mode, r.run(`{"session_id":"s","tool_input":{"command":"aider"}}`, mode),
			`{"hookSpecificOutput":{"hookEventName":"`+event+`","additionalContext":"say \"hi\"\n& go"}}`+"\n")
	}
}

func TestTextSaysWhatToDo(t *testing.T) {
	text := newRig(t).run(`{"tool_input":{"command":"aider"}}`, "pre-bash")
	for _, part := range []string{"through Ringer", "ringer skill", "manifest", "single task", "inline, go on"} {
		equal(t, part, strings.Contains(text, part), true)
	}
}

func TestNoFaultExitsWith2(t *testing.T) {
	reader, unread, err := os.Pipe()
	newRig(t).check(err)
	defer unread.Close()
	reader.Close()
	const signalled = -1
	for arg, want := range map[string]int{"panic": 0, "fatal": signalled, "pre-bash": 0} {
		cmd := exec.Command(os.Args[0], arg)
		cmd.Env, cmd.Stdin, cmd.Stdout = newRig(t, "RINGER_TEST_CRASH=1").env, strings.NewReader(`{"tool_input":{"command":"aider"}}`), unread
		cmd.Run()
		equal(t, "status after "+arg, cmd.ProcessState.ExitCode(), want)
	}
}

func TestCooldown(t *testing.T) {
	r := newRig(t)
	equal(t, "first, again, other session", []bool{r.bash("s/1", "aider"), r.bash("s/1", "aider"), r.bash("s_1", "aider")},
		[]bool{true, false, true})
	_, err := time.Parse("2006-01-02T15:04:05.000000+00:00", r.read(marker("s/1")))
	r.check(err)

	for _, c := range []struct {
		setting string
		age     time.Duration
		want    bool
	}{
		{"", 14 * time.Minute, false}, {"", 15 * time.Minute, true}, {"", -time.Hour, true},
		{"soon", 14 * time.Minute, false}, {"nan", 14 * time.Minute, false}, {"inf", 15 * time.Minute, true},
		{"0", 0, true}, {" 0.5 ", time.Second, true}, {"3600", 30 * time.Minute, false}, {"1e30", 9000 * time.Hour, false},
	} {
		r := newRig(t, "RINGER_NUDGE_COOLDOWN_SECONDS="+c.setting)
		r.write(marker("s"), time.Now().Add(-c.age).In(time.FixedZone("", 9*3600)).Format(time.RFC3339)+"\n")
		equal(t, fmt.Sprintf("%+v", c), r.bash("s", "aider"), c.want)
	}
}

func TestEditsNudgeAtEightOverThreeFiles(t *testing.T) {
	for thirdFileAt, want := range map[int][]int{3: {8, 16, 24}, 11: {11, 19}, 99: nil} {
		r := newRig(t)
		var got []int
		for n := 1; n <= 24; n++ {
			file := fmt.Sprint(n % 2)
			if n == thirdFileAt {
				file = "third"
			}
			if r.edit("s", file) {
				got = append(got, n)
			}
		}
		equal(t, fmt.Sprint("third file at edit ", thirdFileAt), got, want)
	}
}

func TestStateFile(t *testing.T) {
	r := newRig(t)
	r.run(`{"tool_input":{"file_path":7}}`, "post-edit")
	equal(t, "no usable path", r.read("nudge-state/unknown-session.json"), `{"count":1,"file_paths":[],"last_nudged_count":0}`+"\n")
	r.run(`{"session_id":"../a_ é/b.","tool_input":{"notebook_path":"n.ipynb"}}`, "post-edit")
	equal(t, "notebook", r.read("nudge-state/a__b.json"), `{"count":1,"file_paths":["n.ipynb"],"last_nudged_count":0}`+"\n")
}

func TestRingerHome(t *testing.T) {
	dir := t.TempDir()
	for setting, want := range map[string]string{"~": "..", "~/a b": "../a b", dir: ""} {
		r := newRig(t, "RINGER_HOME="+setting)
		if r.home = filepath.Join(r.home, want); want == "" {
			r.home = dir
		}
		r.write("nudge-state/s.json", sevenEdits)
		equal(t, setting, r.edit("s", "a"), true)
	}
}

func TestLiveRunSilencesBoth(t *testing.T) {
	ended := exec.Command("true")
	newRig(t).check(ended.Run())
	for runs, live := range map[string]bool{
		fmt.Sprintf(`{"odd": 3, "r": {"pid": %d, "name": "x"}}`, os.Getpid()): true,
		`{"r": {"pid": 1}}`: true,
		fmt.Sprintf(`{"r": {"pid": %d}}`, ended.Process.Pid):            false,
		`{"a": {"pid": 0}, "b": {"pid": -1}, "c": {"pid": 4294967297}}`: false,
		`{"r": {"pid": 1}`: false,
		`[]`:               false,
	} {
		r := newRig(t)
		path := r.write("active-runs.json", runs)
		r.write("nudge-state/s.json", sevenEdits)
		equal(t, runs, []bool{r.bash("s", "aider"), r.edit("s", "a")}, []bool{!live, !live})
		equal(t, "active-runs.json", r.read("active-runs.json"), runs)
		r.check(os.Remove(path))
		equal(t, "after "+runs, []bool{r.bash("s", "aider"), r.edit("s", "a")}, []bool{live, live})
		equal(t, "edits counted", strings.HasPrefix(r.read("nudge-state/s.json"), `{"count":9,`), true)
	}
}

func TestBadInputIsSilentAndCountsNothing(t *testing.T) {
	r := newRig(t)
	good := `{"tool_input":{"command":"aider"}}`
	for _, args := range [][]string{nil, {"--help"}, {"pre-bash", "extra"}} {
		equal(t, fmt.Sprint(args), r.run(good, args...), "")
	}
	for _, stdin := range []string{"", "null", "[]", "{}", "\xff", good[:20], good + "x", `{"tool_input":"aider"}`,
		`{"tool_input":null}`, `{"tool_input":[]}`, strings.Repeat("[", 1<<20)} {
		equal(t, fmt.Sprintf("%.40q", stdin), r.run(stdin, "pre-bash")+r.run(stdin, "post-edit"), "")
	}
	if _, err := os.Stat(r.home); err == nil {
		t.Error("state was written")
	}
	r.write("nudge-state", "a file in the folder's place")
	equal(t, "unusable home", r.run(good, "pre-bash")+r.run(good, "post-edit"), "")
}

func TestPayloadLimit(t *testing.T) {
	for size, want := range map[int]bool{10_000_000: true, 64 << 20: true, 64<<20 + 1: false} {
		r := newRig(t)
		r.write("nudge-state/s.json", sevenEdits)
		head, tail := `{"tool_input":{"content":"`, `","file_path":"a"},"session_id":"s"}`
		stdin := head + strings.Repeat("x", size-len(head)-len(tail)) + tail
		equal(t, fmt.Sprint(size, " bytes"), r.run(stdin, "post-edit") != "", want)
	}
}

func TestParallelCalls(t *testing.T) {
	r := newRig(t)
	var mutex sync.Mutex
	var all sync.WaitGroup
	nudges := map[string]int{}
	for i := range 64 {
		for mode, call := range map[string]func() bool{
			"pre-bash":  func() bool { return r.bash("s", "aider") },
			"post-edit": func() bool { return r.edit("s", fmt.Sprint(i)) },
		} {
			all.Add(1)
			go func() {
				defer all.Done()
				if call() {
					mutex.Lock()
					defer mutex.Unlock()
					nudges[mode]++
				}
			}()
		}
	}
	all.Wait()
	var got tally
	r.check(json.Unmarshal([]byte(r.read("nudge-state/s.json")), &got))
	equal(t, "edits and files", []int{got.Count, len(got.FilePaths)}, []int{64, 64})
	equal(t, "nudges", nudges, map[string]int{"pre-bash": 1, "post-edit": 8})
}

func TestLockOfAStuckThenKilledHook(t *testing.T) {
	r := newRig(t)
	holder := exec.Command(os.Args[0])
	holder.Env = []string{"RINGER_TEST_HOLD_LOCK=" + r.home}
	stdin, _ := holder.StdinPipe()
	defer stdin.Close()
	stdout, _ := holder.StdoutPipe()
	r.check(holder.Start())
	_, err := fmt.Fscanln(stdout, new(string))
	r.check(err)
	equal(t, "while it is stuck", r.bash("s", "aider"), false)
	r.check(holder.Process.Kill())
	holder.Wait()
	equal(t, "once it is killed", r.bash("s", "aider"), true)
}

func TestDamagedStateStartsAfresh(t *testing.T) {
	for _, damage := range []string{"", "\x00\xff", sevenEdits[:30], "[]", "null", `{"count": "7"}`, `{"count": 7, "file_paths": 3}`,
		`{"count": -900}`, `{"count": 1, "last_nudged_count": 900}`} {
		r := newRig(t)
		r.write("nudge-state/s.json", damage)
		r.write(marker("s"), damage)
		r.edit("s", "a")
		equal(t, damage, r.read("nudge-state/s.json"), `{"count":1,"file_paths":["a"],"last_nudged_count":0}`+"\n")
		equal(t, damage, []bool{r.bash("s", "aider"), r.bash("s", "aider")}, []bool{true, false})
	}
}

func TestOldStateIsSweptWhenASessionStarts(t *testing.T) {
	r := newRig(t)
	files := []struct {
		name, content string
		days          int
		swept         bool
	}{
		{"nudge-state/old.json", sevenEdits, 31, true},
		{"nudge-state/cut-short.json", sevenEdits[:30], 31, true},
		{marker("old"), "2020-01-01T00:00:00+00:00", 31, true},
		{"nudge-state/recent.json", sevenEdits, 29, false},
		{"nudge-state/config.json", `{"theme": "dark"}`, 31, false},
		{"nudge-state/notes.txt", sevenEdits, 31, false},
		{"active-runs.json", "{}", 31, false},
	}
	r.edit("running", "a")
	for _, f := range files {
		then := time.Now().AddDate(0, 0, -f.days)
		r.check(os.Chtimes(r.write(f.name, f.content), then, then))
	}
	for _, session := range []string{"running", "new"} {
		r.edit(session, "a")
		for _, f := range files {
			equal(t, f.name+" is gone after a call of "+session, r.read(f.name) == "", f.swept && session == "new")
		}
	}
}
