package store

import (
	"context"
	"database/sql"
)

// Add stores an alert and returns its id. It stores nothing in a damaged file,
// nor in a table where the alert could not fire and be dismissed by that id.
func (s *Store) Add(dueAt, message string) (id int64, err error) {
	// Outside the transaction, since one that starts with a read cannot wait for another writer.
	if err := s.checkIntegrity(); err != nil {
		return 0, explain(s.path, err)
	}
	err = s.write(func(tx *sql.Tx) error {
		// A table that was rebuilt in the shell may have lost its defaults.
		result, err := tx.Exec(`INSERT INTO alerts (due_at, message, acknowledged) VALUES (?, ?, 0)`, dueAt, message)
		if err != nil {
			return err
		}
		id, _ = result.LastInsertId()
		var fires bool
		err = tx.QueryRow(`SELECT count(*) `+dueRows+` AND id = ?2 AND rowid = ?2`, dueAt, id).Scan(&fires)
		if err == nil && !fires {
			return errWouldNotFire
		}
		return err
	})
	if err != nil {
		return 0, err
	}
	return id, nil
}

// Ack marks an alert acknowledged, if it is not already, and reports whether it exists.
func (s *Store) Ack(id int64) (found bool, err error) {
	var changed int64
	err = s.write(func(tx *sql.Tx) error {
		// Naming due_at makes this fail on another program's alerts table instead of editing it.
		result, err := tx.Exec(`UPDATE alerts SET acknowledged = 1 WHERE id = ? AND due_at IS due_at`, id)
		if err == nil {
			changed, err = result.RowsAffected()
		}
		return err
	})
	if err == nil && changed == 0 { // Damage can hide a row from the search.
		err = explain(s.path, s.checkIntegrity())
	}
	return err == nil && changed > 0, err
}

// write commits change durably, or undoes it if it fails.
func (s *Store) write(change func(*sql.Tx) error) (err error) {
	defer func() { err = explain(s.path, err) }()
	ctx := context.Background()
	conn, err := s.db.Conn(ctx)
	if err != nil {
		return err
	}
	defer conn.Close()
	// On macOS a plain fsync stops at the drive's cache. The driver has no option for this.
	if _, err := conn.ExecContext(ctx, `PRAGMA fullfsync = ON`); err != nil {
		return err
	}
	tx, err := conn.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	defer tx.Rollback()
	if err := change(tx); err != nil {
		return err
	}
	return tx.Commit()
}
