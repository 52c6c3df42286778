package store

import "context"

// A user's index can be out of step with the table, so no query here reads one.
// Most rows are acknowledged, and that is the cheaper test, so it comes first.
const dueRows = `FROM alerts NOT INDEXED WHERE acknowledged = 0 AND due_at <= ?`

// A table made in the shell can hold anything, and one odd row must not hide the rest.
const (
	idOrZero      = `coalesce(CAST(id AS INTEGER), 0)`
	messageOrNone = `coalesce(message, 'None')` // as Python prints it
)

// Messages are joined on after the sort, so that only those read are loaded.
// In a damaged file the join can miss a row that the scan found; the last column tells.
const oldestDue = `SELECT ` + idOrZero + `, CAST(due.at AS TEXT), ` + messageOrNone + `, alerts.rowid IS NULL
	FROM (SELECT rowid AS row, id AS key, due_at AS at ` + dueRows + ` ORDER BY due_at, id LIMIT ?) AS due
	LEFT JOIN alerts NOT INDEXED ON alerts.rowid = due.row
	ORDER BY due.at, due.key`

// Due passes take the unacknowledged alerts whose due_at, as text, is at most
// now. They come oldest first, until take returns false or has had limit of
// them. Due returns how many there are in all, in memory bounded by limit.
func (s *Store) Due(now string, limit int, take func(Alert) (more bool)) (total int, err error) {
	defer func() { err = explain(s.path, err) }()
	ctx := context.Background()
	conn, err := s.db.Conn(ctx)
	if err != nil {
		return 0, err
	}
	defer conn.Close()
	rows, err := conn.QueryContext(ctx, oldestDue, now, limit)
	if err != nil {
		return 0, err
	}
	defer rows.Close()
	for rows.Next() {
		var alert Alert
		var missed bool
		if err := rows.Scan(&alert.ID, &alert.DueAt, &alert.Message, &missed); err != nil {
			return 0, err
		}
		if missed {
			return 0, errMalformed
		}
		if total++; !take(alert) || total == limit {
			// The open rows hold the read lock, so this counts the same snapshot.
			err := conn.QueryRowContext(ctx, `SELECT count(*) `+dueRows, now).Scan(&total)
			return total, err
		}
	}
	return total, rows.Err()
}
