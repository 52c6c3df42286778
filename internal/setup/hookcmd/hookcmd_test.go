package hookcmd

import (
	"math/rand"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

var variables = map[string]string{"HOME": "/my home", "D": "/d", "ODD": `/a'$D"`}

func getenv(name string) string { return variables[name] }

func TestFind(t *testing.T) {
	const file, script = "/d/check_alerts", "/d/check_alerts.py"
	for want, commands := range map[Call][]string{
		{Path: file, Alone: true}:                                {file, " " + file + "\n", "$D/check_alerts", `"${D}"/'check_alerts'`, `"${UNSET:-${D}}/check_alerts"`},
		{Path: "/my home/check_alerts", Alone: true}:             {"~/check_alerts", `"$HOME/check_alerts"`, `/my\ home/check_alerts`, "${UNSET:-~/}check_alerts"},
		{Path: "/my", CutOff: " home/check_alerts", Alone: true}: {"$HOME/check_alerts"},
		{Path: "~/check_alerts", Alone: true}:                    {`"~/check_alerts"`},
		{Path: "/a $(b);/check_alerts", Alone: true}:             {`'/a $(b);/check_alerts'`},
		{Path: file, Alone: true, Args: "pre-bash"}:              {file + ` "pre-bash"`},
		{Path: script, Python: true, Alone: true}:                {script, "env " + script},
		{Path: script, Python: true, Interpreted: true, Alone: true}: {"python3 " + script, "/usr/bin/env python3.12 -u " + script,
			`bash "$D/run-python.sh" ` + script, "py.exe -3 " + script},
		{Path: file, Interpreted: true, Alone: true}: {"python3 " + file, "env python -u " + file, "sh " + file},
		{Path: file, Interpreted: true}:              {"date; python3 " + file, "uv run python " + file, "sh -c 'python3 " + file + "'"},
		{Path: file}: {file + " 2>/dev/null", file + " 2>&1", "date >/dev/null; " + file, "TZ=UTC " + file, "timeout 3 " + file, "env " + file,
			"[ -x " + file + " ] && " + file, "command -v " + file + " >/dev/null && " + file, file + ` || echo "no ` + file + `"`,
			"cd /d && ./check_alerts", "bash -lc '" + file + "'", file + " # mine", file + "\ndate", `"` + file,
			file + "; /other/check_alerts | cut -c1-9", file + " 2>/dev/null; date >log"},
		{Path: script, Python: true, Interpreted: true}: {"date && python3 " + script, "cd $D; python3 check_alerts.py"},
		{Path: script, Python: true}:                    {"PY=/bin/python3 " + script},
		{Path: file, Output: Piped}:                     {file + " 2>&1 | tee log", file + "|xargs notify-send", "{ " + file + "; date; } >log", "(" + file + "; date) | wc"},
		{Path: file, Output: Diverted}: {file + " >/dev/null", file + " 2>&1 > /dev/null", file + " &>/dev/null", file + " >&2",
			"sh -c " + file + " >/dev/null", file + " >> ~/nudges.log", file + " 1>log 2>&1"},
		{}: {"$(dirname x)/check_alerts", `"$(pwd)/check_alerts"`, "`pwd`/check_alerts", "X=/d; $X/check_alerts", "X=" + file + "; $X",
			`echo "$(` + file + `)"`, `cd "$(pwd)" && ./check_alerts`, "${D%d}/check_alerts"},
	} {
		for _, command := range commands {
			got, found := Find(command, "check_alerts", getenv)
			if diff := cmp.Diff(want, got); diff != "" || !found {
				t.Errorf("%q: found %v (-want +got):\n%s", command, found, diff)
			}
		}
	}
	for _, command := range []string{"date", file + "_v2.py", file + ".sh", "# " + file, "date # " + file, "echo " + file} {
		if got, found := Find(command, "check_alerts", getenv); found {
			t.Errorf("%q gave %+v", command, got)
		}
	}
}

func TestNothingIsRun(t *testing.T) {
	proof := filepath.Join(t.TempDir(), "ran")
	for _, word := range []string{`"$(touch F)"`, "`touch F`", `"$\\$(touch F)"`, `"${UNSET:-$(touch F)}"`} {
		call, _ := Find(strings.Replace(word, "F", proof, 1)+"/check_alerts", "check_alerts", getenv)
		if _, err := os.Stat(proof); err == nil || call.Path != "" {
			t.Fatalf("%s was run, or taken for %q", word, call.Path)
		}
	}
}

func TestExpandAgreesWithSh(t *testing.T) {
	pieces := []string{"/a", "/é", `'$D "x'`, `"it's $D"`, `"\$D\"\\\x"`, `\ `, `\'`, "$D", "${ODD}", `"$ODD"`, "$UNSET", "/~",
		"$HOME", `"$HOME"`, "${UNSET:-/b}", `"${UNSET:-$HOME/c}"`, "${D:-/b}", "${UNSET-$HOME}"}
	home := "~/"
	probe := exec.Command("sh", "-c", "set -- ~/x; echo $#")
	probe.Env = []string{"HOME=" + variables["HOME"]}
	if out, _ := probe.Output(); string(out) != "1\n" { // Against POSIX, Apple's sh splits that.
		home = `"$HOME"/`
	}
	random := rand.New(rand.NewSource(1))
	script, words := "first() { printf '%s\\n' \"$1\"; }\n", make([]string, 500)
	for i := range words {
		words[i] = []string{home, "/"}[i%2]
		for range 4 {
			words[i] += pieces[random.Intn(len(pieces))]
		}
		script += "first " + words[i] + "\n"
	}
	cmd := exec.Command("sh", "-c", script)
	for name, value := range variables {
		cmd.Env = append(cmd.Env, name+"="+value)
	}
	out, err := cmd.Output()
	if err != nil {
		t.Fatal(err)
	}
	for i, want := range strings.Split(string(out), "\n")[:len(words)] {
		if got, _ := expand(words[i], getenv); got != want {
			t.Errorf("%s gave %q, and sh %q", words[i], got, want)
		}
	}
}
