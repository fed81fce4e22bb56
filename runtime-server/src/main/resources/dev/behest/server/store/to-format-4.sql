-- Each statement may be run again, since H2 commits them one by one.

-- Orders that finished before they had to be written, many to a row, in place of their rows in
-- orders and unready_ids. The orders of a block share all but the last 10 bits of their positions.
CREATE TABLE IF NOT EXISTS order_blocks (
  position BIGINT PRIMARY KEY, -- the least of them
  next_position BIGINT NOT NULL, -- follows all of them, and their outputs
  orders VARBINARY NOT NULL -- see OrderBlock
);

UPDATE schema_version SET version = 4;
