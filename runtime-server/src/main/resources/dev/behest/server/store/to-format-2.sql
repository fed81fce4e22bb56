-- Each statement may be run again, since H2 commits them one by one.

-- What a parent's next attempt can reuse. Rows go when the parent's own result is kept.
CREATE TABLE IF NOT EXISTS kept (
  job BIGINT NOT NULL, -- jobs.id, as a number
  parent VARBINARY(16) NOT NULL,
  position BIGINT NOT NULL,
  id VARBINARY(16) NOT NULL,
  fingerprint VARCHAR, -- null if it is only an ancestor of what is kept
  outputs VARBINARY, -- see InputsColumn
  crash VARCHAR, -- how it ended its JVM, if it did
  PRIMARY KEY (job, parent, position)
);

-- The large values among those outputs.
CREATE TABLE IF NOT EXISTS kept_values (
  job BIGINT NOT NULL,
  parent VARBINARY(16) NOT NULL,
  id VARCHAR NOT NULL,
  PRIMARY KEY (job, parent, id)
);

-- Jobs that have been purged, and whose other rows are being deleted.
CREATE TABLE IF NOT EXISTS purged (
  number BIGINT PRIMARY KEY,
  done BOOLEAN NOT NULL
);

UPDATE schema_version SET version = 2;
