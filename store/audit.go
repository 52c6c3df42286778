package store

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"
)

// ErrUnsettled is returned by Audit for a file that Open would still
// write to: one without its table, or with the journal of a killed writer.
var ErrUnsettled = errors.New("the next prompt puts that right")

// ErrNoTable is the ErrUnsettled of a file without its table, which holds no alerts.
var ErrNoTable = fmt.Errorf("it has no alerts table yet; %w", ErrUnsettled)

// A Row is an alert, whatever its state.
type Row struct {
	Alert
	Created   time.Time // zero if unknown
	Dismissed bool
	// Hidden means that Due passes over it for the type of a value, such as NULL or a blob.
	Hidden bool
}

// In quotes, a created_at that the table lacks is read as text, and so as no time.
const everyRow = `SELECT ` + idOrZero + `, coalesce(CAST(due_at AS TEXT), ''), ` + messageOrNone + `,
		coalesce(unixepoch("created_at"), 0),
		acknowledged IS NOT 0 AND coalesce(trim(acknowledged), '') NOT IN ('', '0'),
		acknowledged IS NOT 0 OR typeof(due_at) IN ('blob', 'null')
	FROM alerts ORDER BY id`

const tableAndKey = `SELECT count(*) > 0, coalesce(group_concat(name || ' ' || type) FILTER (WHERE pk), '') LIKE 'id integer'
	FROM pragma_table_info('alerts')`

// This keeps each id that is usable, and the old table in case it has columns of the user's.
const rebuild = `BEGIN; ALTER TABLE alerts RENAME TO alerts_old; ` + schema + `;
	INSERT INTO alerts SELECT
		CASE WHEN rowid IN (SELECT min(rowid) FROM alerts_old WHERE id + 0 > 0 GROUP BY id + 0) THEN id END AS kept,
		coalesce(due_at, ''), ` + messageOrNone + `, created_at, acknowledged
	FROM alerts_old ORDER BY kept IS NULL; COMMIT`

// Audit checks the integrity of the database at path and returns its rows by id.
// If its table has lost its key, cure is SQL that restores it. Audit creates and changes nothing.
func Audit(path string, lockWait time.Duration) (all []Row, cure string, err error) {
	defer func() {
		if IsDamage(err) { // The usual words would send verify's reader to verify.
			err = fmt.Errorf("%s: %w (the file is damaged)", path, err)
		} else {
			err = explain(path, err)
		}
	}()
	s, err := connect(path, auditMode(path), lockWait)
	if err != nil {
		return nil, "", err
	}
	defer s.Close()
	if err := s.checkIntegrity(); err != nil {
		return nil, "", err
	}
	var hasTable, hasKey bool
	switch err := s.db.QueryRow(tableAndKey).Scan(&hasTable, &hasKey); {
	case err != nil:
		return nil, "", err
	case !hasTable:
		return nil, "", ErrNoTable
	case !hasKey:
		cure = strings.Join(strings.Fields(rebuild), " ")
	}
	all, err = s.rows()
	return all, cure, err
}

// auditMode is ro where a writer has left work that any other reader would finish. Otherwise it
// is rw, since only such a connection takes away the files that it makes beside a WAL database.
func auditMode(path string) string {
	resolved, _ := filepath.EvalSymlinks(path)
	for _, suffix := range []string{"-journal", "-wal"} {
		if _, err := os.Stat(resolved + suffix); err == nil {
			return "ro"
		}
	}
	return "rw"
}

func (s *Store) rows() (all []Row, err error) {
	rows, err := s.db.Query(everyRow)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	for rows.Next() {
		var row Row
		var created int64
		if err := rows.Scan(&row.ID, &row.DueAt, &row.Message, &created, &row.Dismissed, &row.Hidden); err != nil {
			return nil, err
		}
		if created != 0 {
			row.Created = time.Unix(created, 0)
		}
		all = append(all, row)
	}
	return all, rows.Err()
}
