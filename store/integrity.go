package store

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/mattn/go-sqlite3"
)

// checkAlertsAlone is quick_check of the alerts table, or "ok" where that would fail for lack of the table.
// It misses pages that nothing leads to, so it cannot replace the check of the whole file.
const checkAlertsAlone = `SELECT iif(count(*) = 0, 'ok', (SELECT quick_check FROM pragma_quick_check('alerts')))
	FROM pragma_table_info('alerts')`

// checkIntegrity looks for a fault in the file's pages, or in a row of alerts. What a user added
// is not judged: in a sound file, it can be out of date, or need a function that only the shell has.
func (s *Store) checkIntegrity() error {
	verdict, err := s.firstVerdict(`PRAGMA integrity_check(1)`)
	var sqliteErr sqlite3.Error
	couldNotRun := errors.As(err, &sqliteErr) && sqliteErr.Code == sqlite3.ErrError
	faultsContent := err == nil && verdict != "ok" && !strings.HasPrefix(verdict, "*** ") // That marks a fault in the pages.
	if couldNotRun || faultsContent {
		verdict, err = s.firstVerdict(checkAlertsAlone)
	}
	switch {
	case errors.As(err, &sqliteErr) && sqliteErr.ExtendedCode == sqlite3.ErrReadonlyRollback:
		return fmt.Errorf("it has an unfinished write; %w", ErrUnsettled)
	case err != nil:
		return err
	case verdict != "ok":
		return fmt.Errorf("%w: %q", errMalformed, verdict)
	}
	return nil
}

// firstVerdict runs a check with the user's CHECKs off. To pass over their
// complaints would not do: SQLite stops after 100, and a fault may come later.
func (s *Store) firstVerdict(check string) (verdict string, err error) {
	ctx := context.Background()
	conn, err := s.db.Conn(ctx)
	if err != nil {
		return "", err
	}
	defer conn.Close()
	if _, err := conn.ExecContext(ctx, `PRAGMA ignore_check_constraints = ON`); err != nil {
		return "", err
	}
	defer conn.ExecContext(ctx, `PRAGMA ignore_check_constraints = OFF`)
	err = conn.QueryRowContext(ctx, check).Scan(&verdict)
	return verdict, err
}
