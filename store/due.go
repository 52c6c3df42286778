package store

import "context"

// Most rows are acknowledged, and that is the cheaper test, so it comes first.
const dueRows = `FROM alerts WHERE acknowledged = 0 AND due_at <= ?`

// Messages are joined on after the sort, so that only those read are loaded.
const oldestDue = `SELECT due.id, due.due_at, message
	FROM (SELECT id, due_at ` + dueRows + ` ORDER BY due_at, id LIMIT ?) AS due
	CROSS JOIN alerts USING (id)
	ORDER BY due.due_at, due.id`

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
		if err := rows.Scan(&alert.ID, &alert.DueAt, &alert.Message); err != nil {
			return 0, err
		}
		if total++; !take(alert) || total == limit {
			// The open rows hold the read lock, so this counts the same snapshot.
			err := conn.QueryRowContext(ctx, `SELECT count(*) `+dueRows, now).Scan(&total)
			return total, err
		}
	}
	return total, rows.Err()
}
