import { Group, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import icon from '../icon.svg';

export function Brand(): ReactNode {
  return (
    <Group gap={10}>
      <img src={icon} alt="" width={26} height={26} />
      <Text size="md" fw={650} lts="-0.02em">
        Repertoire
      </Text>
    </Group>
  );
}
