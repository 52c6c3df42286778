package store

import (
	"errors"
	"fmt"
	"time"

	"github.com/mattn/go-sqlite3"
)

// ErrUnsettled is returned by Inspect for a file that Open would still write
// to: one without its table, or with the journal of a killed writer.
var ErrUnsettled = errors.New("it has an unfinished write, which the next prompt clears up")

// Inspect checks the integrity of the alerts.db in dir and returns its
// unacknowledged alerts by id. It creates and changes nothing.
func Inspect(dir string, lockWait time.Duration) (pending []Alert, err error) {
	defer func() { err = explain(Path(dir), err) }()
	s, err := connect(Path(dir), "ro", lockWait)
	if err != nil {
		return nil, err
	}
	defer s.Close()
	if err := s.checkIntegrity(); err != nil {
		return nil, err
	}
	rows, err := s.db.Query(`SELECT id, due_at, message FROM alerts WHERE acknowledged = 0 ORDER BY id`)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	for rows.Next() {
		var alert Alert
		if err := rows.Scan(&alert.ID, &alert.DueAt, &alert.Message); err != nil {
			return nil, err
		}
		pending = append(pending, alert)
	}
	return pending, rows.Err()
}

func (s *Store) checkIntegrity() error {
	var verdict string
	var hasTable bool
	err := s.db.QueryRow(`SELECT *, EXISTS (SELECT 1 FROM pragma_table_info('alerts')) FROM pragma_integrity_check`).
		Scan(&verdict, &hasTable)
	var sqliteErr sqlite3.Error
	switch {
	case errors.As(err, &sqliteErr) && sqliteErr.ExtendedCode == sqlite3.ErrReadonlyRollback:
		return ErrUnsettled
	case err != nil:
		return err
	case verdict != "ok":
		return fmt.Errorf("%w: %q", sqlite3.Error{Code: sqlite3.ErrCorrupt}, verdict)
	case !hasTable:
		return ErrUnsettled
	}
	return nil
}
