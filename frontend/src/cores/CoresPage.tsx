import {
  Anchor,
  Badge,
  Button,
  Group,
  Paper,
  SimpleGrid,
  Stack,
  Text,
  TextInput,
  Title,
} from "@mantine/core";
import { Link } from "wouter";
import { useCores } from "../api/queries";
import type { Core } from "../api/types";
import { Loaded } from "../components/Loaded";
import { Notice } from "../components/Notice";
import { PageHeader } from "../layout/PageHeader";
import { useAddress } from "../result/useAddress";

export function CoresPage() {
  const { params, change } = useAddress();
  const search = params.get("search") ?? "";
  return (
    <>
      <PageHeader
        title="Cores"
        description="The designs that a sweep can measure."
        action={
          <Group gap="xs">
            <TextInput
              type="search"
              aria-label="Search the cores"
              placeholder="Search"
              value={search}
              onChange={(event) => change({ search: event.currentTarget.value || null })}
            />
            <Button component={Link} href="/cores/new">
              Upload a core
            </Button>
          </Group>
        }
      />
      <Loaded query={useCores()}>
        {(cores) => {
          const found = cores.filter((core) => matches(core, search));
          return found.length > 0 ? (
            <SimpleGrid cols={{ base: 1, sm: 2, lg: 3 }}>
              {found.map((core) => (
                <CoreCard key={core.name} {...core} />
              ))}
            </SimpleGrid>
          ) : (
            <Notice
              title="No core matches"
              message="The search looks at names, summaries, papers and algorithms."
            />
          );
        }}
      </Loaded>
    </>
  );
}

function matches({ name, title, summary, paper, algorithms }: Core, search: string): boolean {
  const text = [name, title, summary, paper, ...algorithms].join(" ").toLowerCase();
  return search
    .toLowerCase()
    .split(/\s+/)
    .every((word) => text.includes(word));
}

function CoreCard({ name, title, summary, paper, uploaded, parameters }: Core) {
  return (
    <Paper component="article" p="md">
      <Stack gap={6} h="100%">
        <Group justify="space-between" gap="0 1rem">
          <Title order={2} miw={0}>
            <Anchor component={Link} href={`/cores/${name}`} inherit>
              {title}
            </Anchor>
          </Title>
          <Badge variant="default" tt="none" fw={500}>
            {uploaded ? "Uploaded" : paper}
          </Badge>
        </Group>
        <Text size="sm" flex={1}>
          {summary}
        </Text>
        <Text size="xs" c="dimmed">
          {name}
          {parameters.length > 0 &&
            ` · ${parameters.map((parameter) => parameter.name).join(", ")}`}
        </Text>
      </Stack>
    </Paper>
  );
}
