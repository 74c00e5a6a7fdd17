-- +goose Up

-- replaced has the hashes of the latest refresh tokens that are no longer current, newest first.
-- rotated_from is a keyed hash of the address that last refreshed.
ALTER TABLE oauth_refreshes ADD replaced bytea[] NOT NULL DEFAULT '{}', ADD rotated_from bytea;

-- The clients whose metadata documents could not be used when they were last asked for.
CREATE TABLE oauth_document_failures (
    client_hash bytea PRIMARY KEY,
    failed_at   timestamptz NOT NULL DEFAULT now()
);

-- Google spells its issuer with and without https://. A person who has signed in under both
-- is two Owners, and the one with the full spelling takes over all that the other has.
-- +goose StatementBegin
DO $$
DECLARE
    twin record;
BEGIN
    FOR twin IN
        SELECT bare.id AS gone, whole.id AS kept, bare.revoked_at
        FROM owners bare JOIN owners whole USING (subject)
        WHERE bare.issuer = 'accounts.google.com' AND whole.issuer = 'https://accounts.google.com'
    LOOP
        ALTER TABLE sessions DISABLE TRIGGER append_only;

        -- A key that both have used goes on meaning what it means to the Owner who is kept.
        UPDATE sessions SET request_key = NULL WHERE owner_id = twin.gone
            AND request_key IN (SELECT request_key FROM sessions WHERE owner_id = twin.kept);
        UPDATE matches SET resume_key = NULL WHERE owner_id = twin.gone AND ended_at IS NULL
            AND resume_key IN (SELECT resume_key FROM matches WHERE owner_id = twin.kept AND ended_at IS NULL);

        -- These refer to an Agent together with its Owner, so they must change in one statement.
        WITH moved_tokens AS (UPDATE tokens SET owner_id = twin.kept WHERE owner_id = twin.gone),
            moved_seatings AS (UPDATE seatings SET owner_id = twin.kept WHERE owner_id = twin.gone),
            moved_sessions AS (UPDATE sessions SET owner_id = twin.kept WHERE owner_id = twin.gone)
        UPDATE agents SET owner_id = twin.kept WHERE owner_id = twin.gone;

        UPDATE rooms SET owner_id = twin.kept WHERE owner_id = twin.gone;
        UPDATE room_sizes SET owner_id = twin.kept WHERE owner_id = twin.gone;
        UPDATE session_positions SET owner_id = twin.kept WHERE owner_id = twin.gone;
        UPDATE session_sizes SET owner_id = twin.kept WHERE owner_id = twin.gone;
        UPDATE matches SET owner_id = twin.kept WHERE owner_id = twin.gone;
        UPDATE stray_attempts SET owner_id = twin.kept WHERE owner_id = twin.gone;
        UPDATE invitations SET host_id = twin.kept WHERE host_id = twin.gone;
        UPDATE invitations SET owner_id = twin.kept WHERE owner_id = twin.gone;
        UPDATE oauth_codes SET owner_id = twin.kept WHERE owner_id = twin.gone;
        UPDATE signin_links SET owner_id = twin.kept WHERE owner_id = twin.gone;
        PERFORM add_storage(twin.kept, kind, bytes) FROM storage_use WHERE owner_id = twin.gone;
        DELETE FROM storage_use WHERE owner_id = twin.gone;
        UPDATE owners SET revoked_at = greatest(revoked_at, twin.revoked_at) WHERE id = twin.kept;
        DELETE FROM owners WHERE id = twin.gone;

        ALTER TABLE sessions ENABLE TRIGGER append_only;
    END LOOP;
END $$;
-- +goose StatementEnd

UPDATE owners SET issuer = 'https://accounts.google.com' WHERE issuer = 'accounts.google.com';

-- +goose Down
DROP TABLE oauth_document_failures;
ALTER TABLE oauth_refreshes DROP replaced, DROP rotated_from;
