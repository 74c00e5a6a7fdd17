-- +goose Up

-- Each heartbeat says whether Agents are acting on its node, so that house players alone give way on every node.
ALTER TABLE nodes ADD agents_acting boolean NOT NULL DEFAULT false;

-- +goose Down
ALTER TABLE nodes DROP agents_acting;
