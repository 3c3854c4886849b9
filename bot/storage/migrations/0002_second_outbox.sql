-- When a delivery expires is worked out from its subject and from when it first fell due.
ALTER TABLE deliveries RENAME COLUMN expires_at TO first_due_at;
UPDATE deliveries SET first_due_at = iif(
    kind IN ('share', 'thread', 'welcome'), first_due_at - 86400, due_at);
